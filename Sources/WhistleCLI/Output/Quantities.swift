import WhistleKit
import WhistleSystem

extension Double {
    /// Seconds as a clock shows them: `0:07`, `1:02:30`.
    var clock: String {
        let seconds = Int(exactly: Swift.max(self, 0).rounded()) ?? 0
        let rest: String = (seconds % 60).padded(to: 2)
        return seconds < 3600
            ? "\(seconds / 60):\(rest)" : "\(seconds / 3600):\((seconds / 60 % 60).padded(to: 2)):\(rest)"
    }

    /// A place in a sound, as a player's clock shows it: never later than the place.
    var place: String { rounded(.down).clock }

    /// A share from 0 to 1 as `42%`.
    var percent: String { "\(Int(exactly: (self * 100).rounded()) ?? 0)%" }
}

extension Int {
    /// A count of bytes as `312 KB` or `1.4 MB`.
    var byteSize: String {
        guard self >= 1 << 20 else { return "\((self + 1023) / 1024) KB" }
        let megabytes = Double(self) / Double(1 << 20)
        return megabytes < 1024 ? "\(megabytes.rounded(places: 1)) MB" : "\((megabytes / 1024).rounded(places: 1)) GB"
    }
}

extension Timestamp {
    /// `just now`, `5 min ago`, `3 h ago`, and from a day on the local date.
    var relative: String {
        switch Timestamp.now.secondsSince1970 - secondsSince1970 {
        case 0..<60: "just now"
        case let seconds where (60..<3600).contains(seconds): "\(seconds / 60) min ago"
        case let seconds where (3600..<86_400).contains(seconds): "\(seconds / 3600) h ago"
        default: local.dateText
        }
    }

    /// The local date and time, to the minute.
    var localText: String { "\(local.dateText) \(local.timeText.dropLast(3))" }
}
