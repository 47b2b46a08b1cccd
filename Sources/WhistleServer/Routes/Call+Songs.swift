import WhistleCore
import WhistleKit
import WhistleModel

extension Call {
    func playSong() throws -> Response {
        let start: Double = try request.query.seconds("at", upTo: Limits.songSeconds) ?? 0
        let excerpt: SongExcerpt = try read { try $0.excerpt(ofSong: id(), from: start) }
        let interest: Conversion.Interest = try convert(excerpt.name) { _, file in try excerpt.write(into: file) }
        return try .sound(interest, seconds: excerpt.seconds, name: excerpt.name, for: request)
    }
}
