/// An East Asian character set, known by the first bytes of the characters in everyday use.
struct DoubleByteCharset {
    private var name: String
    private var commonLeads: [ClosedRange<UInt8>]
    private var lowestCommonTrail: UInt8

    /// The earlier wins a tie.
    private static let all: [DoubleByteCharset] = [
        DoubleByteCharset(name: "CP932", commonLeads: [0x81...0x83, 0x88...0x98], lowestCommonTrail: 0x40),
        DoubleByteCharset(name: "GBK", commonLeads: [0xA1...0xA3, 0xB0...0xD7], lowestCommonTrail: 0xA1),
        DoubleByteCharset(name: "BIG5", commonLeads: [0xA1...0xA2, 0xA4...0xC6], lowestCommonTrail: 0x40),
        DoubleByteCharset(name: "EUC-KR", commonLeads: [0xA1...0xA3, 0xB0...0xC8], lowestCommonTrail: 0xA1),
        DoubleByteCharset(name: "EUC-JP", commonLeads: [0xA1...0xA5, 0xB0...0xCF], lowestCommonTrail: 0xA1),
    ]

    /// Characters that are frequent in the titles of songs. The sets overlap, and these tell their readings apart.
    private static let frequent: Set<Character> = Set(
        """
        的一是不了在人有我他你她这這中大小来來上下天地日月星光亮心爱愛情歌曲花草风風雨雪云雲山水河海江春夏秋冬夜年童子儿兒\
        女老家国國生快乐樂好美红紅白青黄黃梦夢想思念故乡鄉朋友妈媽两兩只隻虎代表茉莉之和明长長飞飛鸟鳥回送别別城空君桜赤\
        가나다라마바사아자하고노도로모보소오조요구누두무부수우주그기니리미비시이지은는을를의에한랑학교종봄애국산토끼날달별꽃향생일축
        """)

    /// The text in the set that it fits best, or nil when it fits none.
    static func likeliestReading(of bytes: ArraySlice<UInt8>) -> String? {
        var best: (text: String, merit: Double)?
        for charset in all {
            let share: Double = charset.commonShare(of: bytes)
            guard share >= 0.5, let text = Iconv.decode(bytes, from: charset.name) else { continue }
            let merit: Double = share + familiarity(of: text)
            if merit > best?.merit ?? 0 { best = (text, merit) }
        }
        return best?.text
    }

    private func commonShare(of bytes: ArraySlice<UInt8>) -> Double {
        var rest: ArraySlice<UInt8> = bytes
        var common: Double = 0
        var total: Double = 0
        while let lead = rest.popFirst() {
            guard lead >= 0x80 else { continue }
            guard let trail = rest.popFirst() else { return 0 }
            total += 1
            if trail >= lowestCommonTrail && commonLeads.contains(where: { $0.contains(lead) }) { common += 1 }
        }
        return common / max(total, 1)
    }

    /// From 0 to 1. Kana count for less than `frequent`, because Big5's commonest characters read as kana in EUC-JP.
    private static func familiarity(of text: String) -> Double {
        let kana: Int = text.unicodeScalars.count { (0x3041...0x30FC).contains($0.value) }
        let known: Int = text.count(where: frequent.contains)
        return (Double(known) + 0.5 * Double(kana)) / Double(max(text.count { !$0.isASCII }, 1))
    }
}
