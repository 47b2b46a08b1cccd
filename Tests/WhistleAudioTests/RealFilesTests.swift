import AudioTestSupport
import Foundation
import Testing
import WhistleAudio
import WhistleSystem

private let dataFolder = Environment.current["WHISTLE_DATA"]

/// The files in `$WHISTLE_DATA/audio`, against the table `audio.tsv` beside them.
@Suite(.enabled(if: dataFolder != nil, "WHISTLE_DATA does not name a folder of real recordings"), .requires("ffmpeg"))
struct RealFilesTests {
    struct Row: CustomTestStringConvertible {
        let cells: [String]

        var testDescription: String { cells[0] }
        var path: String { "\(dataFolder ?? "")/audio/\(cells[0])" }
        var mayWarn: Bool { cells[3] == "yes" || RealFilesTests.torn.contains(cells[0]) }
    }

    /// These end in the middle of a frame or a page, exactly as a file that was cut does.
    private static let torn = ["adts-16k.aac", "ogg-vorbis-unknown-length.ogg"]
    /// ffmpeg misreads or refuses these, so SoX is the other decoder.
    private static let forSoX = ["wav-rifx.wav", "made-aiff-piped.aiff", "made-amr-with-silence-dtx.amr"]

    private static let rows =
        dataFolder.flatMap { try? String(contentsOfFile: "\($0)/audio.tsv", encoding: .utf8) }
        .map { $0.split(separator: "\n").dropFirst().map { Row(cells: $0.components(separatedBy: "\t")) } } ?? []

    @Test func `the table is there`() { #expect(!Self.rows.isEmpty) }

    @Test(arguments: rows) func `a real file has its true length and date`(row: Row) throws {
        let summary = try AudioTools.installed.inspect(File(reading: FilePath(row.path)), limit: 7_200)
        #expect(abs(summary.duration - (try #require(Double(row.cells[1])))) <= 0.1)
        #expect(summary.warnings.isEmpty || row.mayWarn)
        let isUTC = row.cells[2].hasSuffix("Z")
        let date = summary.recorded.map { CivilTime(secondsSince1970: Int($0), in: isUTC ? .utc : .local) }
        #expect((date.map { "\($0.dateText)T\($0.timeText)\(isUTC ? "Z" : "")" } ?? "") == row.cells[2])
    }

    @Test(.requires("sox"), arguments: rows) func `a real file's WAV sounds like another decoder's`(row: Row) throws {
        let ours = try AudioTools.installed.clip(of: File(reading: FilePath(row.path)).contents)
        let options = ["-i", row.path, "-ar", "\(ours.sampleRate)", "-c:a", "pcm_f32le", "-f", "wav", "-"]
        let usesSoX = Self.forSoX.contains(row.cells[0])
        let theirs = try Clip(
            wav: usesSoX ? Programs.run("sox", [row.path, "-t", "wav", "-"]) : Programs.ffmpeg(options))
        #expect(ours.channels == theirs.channels)
        #expect(abs(ours.duration - (try #require(Double(row.cells[1])))) <= 0.1)
        // ffmpeg alone gives every fifth frame of this one, and no other decoder opens it.
        guard row.cells[0] != "video-amr-5-frames-per-packet.3gp" else { return }
        let (own, other) = (contour(ours), contour(theirs))
        let alike = zip(own, other).count { abs($0 - $1) <= 0.15 * max($0, $1) + 0.005 }
        #expect(Double(alike) >= 0.85 * Double(min(own.count, other.count)))
        #expect(sharesWave(ours.channel(0).samples, theirs.channel(0).samples))
    }

    /// Whether the stretch before the loudest sample correlates above 0.9, within a codec's delay of the same place.
    private func sharesWave(_ own: [Double], _ other: [Double]) -> Bool {
        let end = max(400, own.indices.max { own[$0] < own[$1] } ?? 0)
        let stretch = own.prefix(end).suffix(400)
        func dot(_ left: ArraySlice<Double>, _ right: ArraySlice<Double>) -> Double {
            zip(left, right).reduce(0) { $0 + $1.0 * $1.1 }
        }
        return (0...2_400).flatMap { [$0, -$0] }.contains { lag in
            let facing = other.dropFirst(max(0, stretch.startIndex + lag)).prefix(400)
            return dot(stretch, facing) >= 0.9 * (dot(stretch, stretch) * dot(facing, facing)).squareRoot()
                && facing.contains { $0 != 0 } == stretch.contains { $0 != 0 }
        }
    }

    /// The root mean square of each quarter second.
    private func contour(_ clip: Clip) -> [Double] {
        let step = clip.sampleRate / 4 * clip.channels
        return stride(from: 0, through: clip.samples.count - step, by: step).map { start in
            (clip.samples[start..<start + step].reduce(0) { $0 + $1 * $1 } / Double(step)).squareRoot()
        }
    }
}
