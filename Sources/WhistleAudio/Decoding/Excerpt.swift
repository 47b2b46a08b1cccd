/// A part of a recording, exact to the frame.
final class Excerpt: Sound {
    let format: StreamFormat
    private let decoder: Decoder
    private let frames: Range<Int>
    private var position: Int
    private var first: [Double]?

    /// - Throws: `AudioError.partOutOfRange` if the recording ends before the part starts.
    init(_ part: AudioPart, of decoder: Decoder) throws {
        self.decoder = decoder
        format = decoder.format
        position = decoder.position
        frames = part.frames(at: format.sampleRate)
        first = try read()
        guard first != nil else {
            throw decoder.duration > 0 ? .partOutOfRange(duration: decoder.duration) : decoder.reasonForNoSound
        }
    }

    func read() throws -> [Double]? {
        if let block = first.take() { return block }
        while position < frames.upperBound, let block = try decoder.read() {
            let span: Range<Int> = position..<position + block.count / format.channels
            let wanted: Range<Int> = span.clamped(to: frames)
            position = span.upperBound
            guard !wanted.isEmpty else { continue }
            if wanted == span { return block }
            let start: Int = (wanted.lowerBound - span.lowerBound) * format.channels
            return Array(block[start..<start + wanted.count * format.channels])
        }
        return nil
    }
}
