internal import FoundationEssentials

extension [UInt8] {
    /// Reads Base64 in the alphabet for addresses, with or without its padding.
    init?(base64URL text: String) {
        let digits: String = String(text.compactMap { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 == "=" ? nil : $0 })
        guard let data = Data(base64Encoded: digits + String(repeating: "=", count: -digits.utf8.count & 3)) else {
            return nil
        }
        self.init(data)
    }

    var base64URL: String {
        String(Data(self).base64EncodedString().compactMap { $0 == "+" ? "-" : $0 == "/" ? "_" : $0 == "=" ? nil : $0 })
    }
}
