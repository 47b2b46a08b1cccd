import WhistleSignal
import AudioTestSupport
import Testing

@testable import WhistleEngine

struct SongListenerTests {
    let clip = Band(1, seconds: 6).recording()

    @Test func theMapIsTheSameHoweverTheSoundIsCutIntoBlocks() {
        #expect(SongMap(hearing: clip, inBlocksOf: 1_001) == SongMap(hearing: clip, inBlocksOf: 1 << 20))
    }

    @Test func aMapHasAFrameForEach32MillisecondsAndAToneHasItsPitchClass() {
        let map = SongMap(hearing: Tones([220, 330], noteLength: 0.5).clip(sampleRate: SongListener.sampleRate))
        #expect((30...32).contains(map.frameCount))
        for (frame, pitch) in [(7, 57), (23, 64)] {
            #expect(((map[frame: frame, place: 0].steps + 2) / 5 + SongMap.lowestPitch - pitch).isMultiple(of: 12))
        }
    }

    @Test func aQuietRecordingIsHeardAsALoudOne() {
        var quiet = clip
        quiet.samples = clip.samples.map { $0 / 256 }
        #expect(SongMap(hearing: quiet) == SongMap(hearing: clip))
    }

    @Test(arguments: [0, Double.nan, .infinity, 1e30]) func whatIsNoSoundGivesNoPitch(value: Double) {
        let map = SongMap(
            hearing: Clip(samples: Array(repeating: value, count: 24_000), sampleRate: 12_000, channels: 2))
        #expect(map.frameCount > 0 && map.encoded.allSatisfy { $0 == 0 })
    }
}
