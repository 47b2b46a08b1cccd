import WhistleSystem

/// A value with one JSON shape, which the command line, the server and exports share.
package protocol JSONRepresentable {
    var json: JSON { get }

    /// Writes what `json` says. A type that comes in long lists does so without building that first.
    func write(to writer: inout JSONWriter)
}

extension JSONRepresentable {
    package func write(to writer: inout JSONWriter) { writer.write(json) }

    /// The document on one line, in UTF-8.
    package var jsonBytes: [UInt8] {
        var writer: JSONWriter = JSONWriter()
        write(to: &writer)
        return writer.bytes
    }
}

extension Bool: JSONRepresentable {
    package var json: JSON { .bool(self) }
}

extension Int: JSONRepresentable {
    package var json: JSON { .integer(Int64(self)) }
}

extension Double: JSONRepresentable {
    package var json: JSON { .number(self) }

    /// This number with at most `places` decimals.
    package func rounded(places: Int) -> Double {
        let scale: Double = (0..<places).reduce(1) { scale, _ in scale * 10 }
        return (self * scale).rounded() / scale
    }
}

extension String: JSONRepresentable {
    package var json: JSON { .string(self) }
}

extension Optional: JSONRepresentable where Wrapped: JSONRepresentable {
    package var json: JSON { self?.json ?? .null }
}

extension Array: JSONRepresentable where Element: JSONRepresentable {
    // A key path through a generic type is looked up at run time, for each element.
    package var json: JSON { .array(map { $0.json }) }
}

extension FilePath: JSONRepresentable {
    package var json: JSON { .string(description) }
}

extension Identifier: JSONRepresentable {
    package var json: JSON { .integer(rawValue) }
}

extension Timestamp: JSONRepresentable {
    package var json: JSON { .string(description) }
}

extension WhistleError: JSONRepresentable {
    package var json: JSON { .object(["error": JSON.object(["code": code.rawValue, "message": description])]) }
}
