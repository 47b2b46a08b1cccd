import AudioTestSupport
import Foundation
import Testing

@testable import WhistleEngine

struct SongListenerTests {
    let clip = Band(1, seconds: 6).recording()

    /// Tools/Listener/reference.py makes the same sound, and wrote what PyTorch heard in it.
    @Test func theNetworkHearsWhatItsTrainerDoes() throws {
        let table = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../Fixtures/listener.tsv")
        let rows = try String(contentsOf: table, encoding: .utf8).split(separator: "\n").map { row in
            row.split(separator: "\t").compactMap { Int($0) }
        }
        let samples = (0..<36_000).flatMap { frame in
            let time = Double(frame) / 12_000
            let phase = 2 * Double.pi * (time < 1.5 ? 220 : 294) * time + sin(35 * time)
            let voice = sin(phase) + 0.7 * sin(2 * phase) + 0.5 * sin(3 * phase) + 0.3 * sin(4 * phase)
            let keys = exp(-3 * fmod(time, 0.5)) * (sin(2 * .pi * 523 * time) + 0.5 * sin(2 * .pi * 1_046 * time))
            let noise = Double(frame * frame % 1_009) / 1_009 - 0.5
            return [0.1 * (voice + keys + noise), 0.1 * (voice + 0.3 * keys)]
        }
        let map = Clip(samples: samples, sampleRate: 12_000, channels: 2).heardAsSong().map
        try #require(map.stepCount == rows.count && rows.contains { $0[1] > 128 })
        for (step, row) in rows.enumerated() {
            for (place, column) in [(0, 0), (SongMap.voicePitches, 2)] {
                let pitch = map[step: step, place: place]
                #expect(abs(pitch.weight * 255 - Float(row[column + 1])) < 2.5, "step \(step)")
                #expect(row[column + 1] < 128 || abs(pitch.fifths - row[column]) <= 1, "step \(step)")
            }
        }
    }

    @Test func aSongIsHeardTheSameHoweverItIsCutIntoBlocks() {
        let long = Band(1, seconds: 45).recording()
        #expect(long.heardAsSong(inBlocksOf: 1_001) == long.heardAsSong(inBlocksOf: 1 << 24))
        #expect(long.heardAsSong().map.stepCount == 45 * 12_000 / 768)
    }

    @Test func aQuietRecordingIsHeardAsALoudOne() {
        var quiet = clip
        quiet.samples = clip.samples.map { $0 / 256 }
        let (loud, soft) = (clip.heardAsSong().map, quiet.heardAsSong().map)
        #expect(
            (0..<loud.stepCount).allSatisfy {
                abs(loud[step: $0, place: 0].weight - soft[step: $0, place: 0].weight) < 0.01
            })
    }

    @Test(arguments: [0, Double.nan, .infinity, 1e30]) func whatIsNoSoundGivesNoVoice(value: Double) {
        let map = Clip(samples: Array(repeating: value, count: 48_000), sampleRate: 12_000, channels: 2).heardAsSong()
            .map
        #expect(map.stepCount > 0 && (0..<map.stepCount).allSatisfy { map[step: $0, place: 0].weight < 0.25 })
    }
}
