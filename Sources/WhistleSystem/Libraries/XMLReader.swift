/// An XML element.
package struct XMLTree: Sendable {
    package let name: String
    package fileprivate(set) var attributes: [String: String] = [:]
    /// What stands before its first child.
    package fileprivate(set) var text: String = ""
    package fileprivate(set) var children: [XMLTree] = []

    package subscript(name: String) -> XMLTree? { children.first { $0.name == name } }
}

/// Reads a document in UTF-8 through expat, a piece at a time, so that the whole is never in memory as a tree.
///
/// It opens no other file or address, and refuses a document with declarations of its own, such as entities.
package final class XMLReader {
    /// Large, because expat reads an unfinished tag again with each block.
    private static let blockSize: Int = 1 << 20
    private static let depthLimit: Int = 64
    /// The elements and attributes of one piece.
    private static let sizeLimit: Int = 200_000

    private let expat: Expat
    private let parser: OpaquePointer
    private let depth: Int
    private let resolve: (String) -> String
    private var rest: ArraySlice<UInt8>?
    private var open: [XMLTree] = []
    private var size: Int = 0
    private var closed: ArraySlice<(element: XMLTree, parent: XMLTree)> = []
    private var refusal: String?

    /// The pieces are the elements at `depth`, where the root is at 1.
    ///
    /// `resolve` gives the text for a reference such as `&eacute;`, which only the DTD that is not read could define.
    package init(_ utf8: ArraySlice<UInt8>, depth: Int, resolving resolve: @escaping (String) -> String)
        throws(LibraryError)
    {
        self.resolve = resolve
        expat = try Expat.loaded.get()
        guard let parser = expat.create("UTF-8") else { throw .badXML("out of memory", line: 1) }
        self.parser = parser
        self.depth = depth
        rest = utf8
        expat.setContext(parser, Unmanaged.passUnretained(self).toOpaque())
        expat.setElementHandlers(
            parser, { XMLReader.of($0).start($1, attributes: $2) }, { context, _ in XMLReader.of(context).end() })
        expat.setTextHandler(parser) { XMLReader.of($0).add(UnsafeRawBufferPointer(start: $1, count: Int($2))) }
        expat.setUnknownEntityHandler(parser) { context, name, _ in
            let reader = XMLReader.of(context)
            Array(reader.resolve("&\(String(cString: name));").utf8).withUnsafeBytes(reader.add)
        }
        for setHandler in expat.setDeclarationHandlers {
            setHandler(parser) { XMLReader.of($0).refuse("declarations inside the DOCTYPE are not accepted") }
        }
    }

    deinit { expat.free(parser) }

    /// The next piece to close, whole, or the next element between it and the root, without children.
    package func next() throws(LibraryError) -> (element: XMLTree, parent: XMLTree)? {
        while closed.isEmpty, let text = rest {
            let isLast: Bool = text.count <= Self.blockSize
            rest = isLast ? nil : text.dropFirst(Self.blockSize)
            closed = []
            let status: CInt = text.prefix(Self.blockSize).withUnsafeBytes {
                expat.parse(parser, $0.baseAddress, CInt($0.count), isLast ? 1 : 0)
            }
            guard status == 0 else { continue }
            let cause: String? = refusal ?? expat.errorText(expat.errorCode(parser)).map { String(cString: $0) }
            throw .badXML(cause ?? "it is damaged", line: Int(clamping: expat.line(parser)))
        }
        return closed.popFirst()
    }

    private static func of(_ context: Expat.Context) -> XMLReader {
        Unmanaged<XMLReader>.fromOpaque(context).takeUnretainedValue()
    }

    private func start(_ name: Expat.Text, attributes: UnsafePointer<Expat.Text?>) {
        if open.count < depth { size = 0 }
        var element = XMLTree(name: String(cString: name))
        var pair: UnsafePointer<Expat.Text?> = attributes
        while size <= Self.sizeLimit, let key = pair[0], let value = pair[1] {
            element.attributes[String(cString: key)] = String(cString: value)
            pair += 2
            size += 1
        }
        open.append(element)
        size += 1
        if open.count > Self.depthLimit { refuse("elements are nested over the limit of \(Self.depthLimit) deep") }
        if size > Self.sizeLimit { refuse("one element holds over the limit of 200,000 others") }
    }

    private func end() {
        guard let element = open.popLast(), !open.isEmpty else { return }
        if open.count >= depth {
            open[open.count - 1].children.append(element)
        } else {
            open[open.count - 1].text = ""
            closed.append((element, open[open.count - 1]))
        }
    }

    private func add(_ text: UnsafeRawBufferPointer) {
        guard open.last?.children.isEmpty == true else { return }
        open[open.count - 1].text += String(decoding: text, as: UTF8.self)
    }

    private func refuse(_ cause: String) {
        refusal = refusal ?? cause
        _ = expat.stop(parser, 0)
    }
}

/// The functions of expat that we call, with the types that `expat.h` gives them.
struct Expat: Sendable {
    typealias Context = UnsafeMutableRawPointer
    typealias Text = UnsafePointer<CChar>
    typealias StartHandler = @convention(c) (Context, Text, UnsafePointer<Text?>) -> Void
    typealias EndHandler = @convention(c) (Context, Text) -> Void
    typealias TextHandler = @convention(c) (Context, UnsafeRawPointer, CInt) -> Void
    typealias EntityHandler = @convention(c) (Context, Text, CInt) -> Void
    /// The arguments after the first are not looked at.
    typealias DeclarationHandler = @convention(c) (Context) -> Void

    static let loaded: Result<Expat, LibraryError> = Result(catching: Expat.init)

    let create: @convention(c) (Text?) -> OpaquePointer?
    let free: @convention(c) (OpaquePointer) -> Void
    let setContext: @convention(c) (OpaquePointer, Context) -> Void
    let setElementHandlers: @convention(c) (OpaquePointer, StartHandler, EndHandler) -> Void
    let setTextHandler: @convention(c) (OpaquePointer, TextHandler) -> Void
    let setUnknownEntityHandler: @convention(c) (OpaquePointer, EntityHandler) -> Void
    /// For entities and for the defaults of attributes, by either of which a small document can grow without bound.
    let setDeclarationHandlers: [@convention(c) (OpaquePointer, DeclarationHandler) -> Void]
    let parse: @convention(c) (OpaquePointer, UnsafeRawPointer?, CInt, CInt) -> CInt
    let stop: @convention(c) (OpaquePointer, UInt8) -> CInt
    let errorCode: @convention(c) (OpaquePointer) -> CInt
    let errorText: @convention(c) (CInt) -> Text?
    let line: @convention(c) (OpaquePointer) -> CUnsignedLong

    private init() throws(LibraryError) {
        let library = TunebookLibrary("libexpat", version: 1, for: "MusicXML")
        create = try library.function("XML_ParserCreate")
        free = try library.function("XML_ParserFree")
        setContext = try library.function("XML_SetUserData")
        setElementHandlers = try library.function("XML_SetElementHandler")
        setTextHandler = try library.function("XML_SetCharacterDataHandler")
        setUnknownEntityHandler = try library.function("XML_SetSkippedEntityHandler")
        setDeclarationHandlers = [
            try library.function("XML_SetEntityDeclHandler"), try library.function("XML_SetAttlistDeclHandler"),
        ]
        parse = try library.function("XML_Parse")
        stop = try library.function("XML_StopParser")
        errorCode = try library.function("XML_GetErrorCode")
        errorText = try library.function("XML_ErrorString")
        line = try library.function("XML_GetCurrentLineNumber")
    }
}
