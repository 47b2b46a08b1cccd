/// A `V:` field: which voice the music that follows belongs to.
struct VoiceField {
    /// The voice of music that stands before any `V:` field.
    static let firstID: ArraySlice<UInt8> = [UInt8(ascii: "1")]

    let id: ArraySlice<UInt8>
    private(set) var name: String?
    private(set) var clef: Clef = Clef()

    init(_ field: ArraySlice<UInt8>) {
        let words: [FieldWord] = FieldWord.split(field)
        id = words.first?.text ?? Self.firstID
        for word in words.dropFirst() where !clef.read(word) && (word.name == "name" || word.name == "nm") {
            name = word.value
        }
    }
}
