import WhistleSystem

/// A key that was pressed at a prompt.
enum Key {
    case text(String)
    case enter, left, right, home, end
    case backspace, delete, eraseWord, eraseToStart, eraseToEnd
    case pasteStart, pasteEnd
    /// Ctrl-D.
    case endOfInput
    case other

    /// A Ctrl-D that was typed ahead of the prompt arrives as 0.
    private static let controls: [UInt8: Key] = [
        0x00: .endOfInput, 0x01: .home, 0x02: .left, 0x04: .endOfInput, 0x05: .end, 0x06: .right, 0x08: .backspace,
        0x09: .text(" "), 0x0A: .enter, 0x0B: .eraseToEnd, 0x0D: .enter, 0x15: .eraseToStart, 0x17: .eraseWord,
        0x7F: .backspace,
    ]

    /// By what follows `ESC [` or `ESC O`.
    private static let sequences: [String: Key] = [
        "D": .left, "C": .right, "H": .home, "1~": .home, "F": .end, "4~": .end, "3~": .delete,
        "200~": .pasteStart, "201~": .pasteEnd,
    ]

    /// Reads no more than one key, so that nothing that is typed ahead is lost.
    static func next() throws(Prompt.Departure) -> Key {
        let first: UInt8 = try byte()
        if first == 0x1B { return try escapeSequence() }
        if first < 0x20 || first == 0x7F { return controls[first] ?? .other }
        // The leading ones of a UTF-8 byte give the length of its character.
        var bytes: [UInt8] = [first]
        while bytes.count < min((~first).leadingZeroBitCount, 4), isMoreWaiting { bytes.append(try byte()) }
        return .text(String(decoding: bytes, as: UTF8.self))
    }

    private static func escapeSequence() throws(Prompt.Departure) -> Key {
        guard isMoreWaiting, "[O".utf8.contains(try byte()) else { return .other }
        var bytes: [UInt8] = []
        while bytes.last ?? 0 < 0x40, isMoreWaiting { bytes.append(try byte()) }
        return sequences[String(decoding: bytes, as: UTF8.self)] ?? .other
    }

    /// The bytes of one key come together.
    private static var isMoreWaiting: Bool {
        !File.waitForInput(on: [.standardInput], timeout: .milliseconds(50)).isEmpty
    }

    private static func byte() throws(Prompt.Departure) -> UInt8 {
        _ = File.waitForInput(on: [.standardInput] + Interrupts.alarms)
        if let signal = Interrupts.take() { throw .signal(signal) }
        guard let byte = try? File.standardInput.read(upTo: 1).first else { throw .endOfInput }
        return byte
    }
}
