import WhistleAudio
import WhistleSystem

/// The sounds that were converted last, in files without names. It knows nothing of who may hear them.
struct AudioCache: Sendable {
    let limits: ServerLimits
    let scheduler: Scheduler
    /// The most recently used comes last.
    private let entries: Monitor<[(key: String, conversion: Conversion)]> = Monitor([])

    /// The conversion for `key`, which `fill` begins if there is none. It stays of use after the cache has dropped it.
    func interest(in key: String, of requester: Requester, fill: @escaping @Sendable (File) throws -> Void) throws
        -> Conversion.Interest
    {
        try entries.withLock { entries in
            let known: Conversion? = entries.firstIndex { $0.key == key }.map { entries.remove(at: $0).conversion }
            let interest: Conversion.Interest =
                try known?.interest(of: requester) ?? Conversion.start(for: requester, on: scheduler, fill)
            while entries.count >= limits.cachedFiles
                || entries.reduce(0, { $0 + $1.conversion.size }) > limits.cachedBytes
            {
                entries.removeFirst()
            }
            entries.append((key, interest.conversion))
            return interest
        }
    }
}

extension Response {
    /// A sound up to this long is converted in about a second, and is sent when its exact size is known.
    private static let longestWaitedFor: Double = 60
    /// 128 kbit/s, the constant rate of every MP3 for browsers.
    private static let bytesPerSecond: Double = 16_000
    /// The encoder adds up to three frames of 36 ms.
    private static let encoderSeconds: Double = 0.11
    /// Some players look for a tag in the last bytes before they play. These are known to be blank.
    private static let blankEnd: Int = 256

    /// The MP3 of a sound that lasts `seconds`, or a range of it, under a `name` that no other sound ever has.
    ///
    /// A long one is sent while it is converted. Its size is worked out beforehand, and zeros make up the difference.
    static func sound(_ interest: Conversion.Interest, seconds: Double, name: String, for request: Request) throws
        -> Response
    {
        let type: String = AudioFormat.mp3.mediaType
        guard seconds > longestWaitedFor else {
            let conversion: Conversion = interest.conversion
            try withExtendedLifetime(interest) { try conversion.wait(for: .max) }
            return try ranged(size: conversion.size, type: type, name: name, for: request) {
                .file(conversion.file, $0)
            }
        }
        let end = Int((seconds + encoderSeconds) * bytesPerSecond)
        return try ranged(size: end + blankEnd, type: type, name: name, for: request) { range in
            // A failure is better told now, by a status, than later by a cut connection.
            try interest.conversion.wait(for: range.lowerBound < end ? range.lowerBound : 0)
            var offset: Int = range.lowerBound
            return .stream(size: range.count) {
                let count: Int = min(Body.blockSize, range.upperBound - offset)
                var bytes: [UInt8] =
                    offset < end ? try interest.conversion.read(min(count, end - offset), at: offset) : []
                if bytes.isEmpty { bytes = Array(repeating: 0, count: count) }
                offset += bytes.count
                return bytes
            }
        }
    }
}
