import WhistleKit
import WhistleSystem

/// The options and operands of one command line, as bytes, with readers that refuse what is not of the right kind.
struct Arguments {
    /// A flag has one empty value each time it is given.
    var values: [String: [FilePath]] = [:]
    var operands: [FilePath] = []

    var words: [String] { operands.map(\.description) }

    /// The operands from the one at `start` as one text, for a name or a title that is typed without quotes.
    func phrase(from start: Int = 0) -> String { words.dropFirst(start).joined(separator: " ") }

    func has(_ option: Option) -> Bool { values[option.name] != nil }

    func path(_ option: Option) -> FilePath? { values[option.name]?.last }

    func text(_ option: Option) -> String? { path(option)?.description }

    func texts(_ option: Option) -> [String] { values[option.name]?.map(\.description) ?? [] }

    /// A whole number from 1 up.
    func count(_ option: Option) throws(WhistleError) -> Int? {
        guard let text = text(option) else { return nil }
        guard text.isDigits, let number = Int(text), number > 0 else {
            throw .usage("\(option.flag) needs a whole number from 1 up, not \(text.quoted)")
        }
        return number
    }

    /// `90`, `2.5`, `1:30` or `1:02:30`.
    func seconds(_ option: Option, mayBeZero: Bool) throws(WhistleError) -> Double? {
        guard let text = text(option) else { return nil }
        let fields: [Substring] = text.split(separator: ":", omittingEmptySubsequences: false)
        let numbers: [Double] = fields.compactMap { $0.allSatisfy { $0.isNumber || $0 == "." } ? Double($0) : nil }
        let seconds: Double = numbers.reduce(0) { $0 * 60 + $1 }
        guard numbers.count == fields.count, fields.count <= 3, seconds < 1e9, mayBeZero || seconds > 0 else {
            throw .usage("\(option.flag) needs a number of seconds\(mayBeZero ? "" : " above 0"), not \(text.quoted)")
        }
        return seconds
    }

    func checked<Value: TextCodable>(_ option: Option) throws -> Value? { try text(option).map(Value.init(_:)) }

    /// The first operand, as an id.
    func id<Record>() throws -> Identifier<Record> { try Identifier(typed: words.first ?? "") }

    func id<Record>(_ option: Option) throws -> Identifier<Record>? { try text(option).map(Identifier.init(typed:)) }

    /// Every operand, as an id.
    func ids<Record>() throws -> [Identifier<Record>] { try words.map(Identifier.init(typed:)) }

    /// Which of two opposite flags is given, if either is.
    func choice(yes: Option, no: Option) throws(WhistleError) -> Bool? {
        try requireAtMostOne(of: yes, no)
        return has(yes) || has(no) ? has(yes) : nil
    }

    func requireAtMostOne(of options: Option...) throws(WhistleError) {
        let given: [String] = options.filter(has).map(\.flag)
        guard given.count <= 1 else { throw .usage("\(given.listed()) do not go together") }
    }
}
