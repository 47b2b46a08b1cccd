import ProgramTestSupport
import Testing

@Suite(.enabled(if: SmallDisk.isAvailable, "needs a mount namespace, which `unshare -Urm` does not get here"))
struct FullDiskTests {
    /// The second leaves room for two transactions of audio and their journal, and no more.
    @Test(arguments: [30_000, 16_640, 3_000]) func aRefusedRecordingGivesItsSpaceBack(kilobytes: Int) throws {
        let disk = try SmallDisk(megabytes: 32)
        let app = disk.sandbox
        try app.record()
        try disk.leave(kilobytes: kilobytes)
        let refused = try app.run("record", "--from", app.noise("large.wav", megabytes: 40))
        #expect(refused.code == 1 && refused.errors.contains("no room"))
        #expect(try disk.freeKilobytes >= kilobytes - 64)
        try app.json("record", "--from", app.noise("small.wav", megabytes: 2, seed: 2))
        #expect(try app.json("check")["ok"].bool == true && app.list().count == 2)
    }

    @Test(arguments: [0.25, 21]) func aRecordingOfAnySizeIsDeletedInOneFreeMegabyte(megabytes: Double) throws {
        let disk = try SmallDisk(megabytes: 48)
        let app = disk.sandbox
        let doomed = try app.noise("doomed.wav", megabytes: megabytes)
        try disk.shell(
            "for at in $(seq 1 50 \(Int(megabytes * 1_000))); do printf deleteme | dd of=doomed.wav bs=1K seek=$at conv=notrunc status=none; done"
        )
        try app.json("record", "--from", doomed, "--comments", "on the bus")
        try app.acting(as: "bob").json("suggest", "1", "Take Five")
        // Its pages must move into the gap.
        try app.json("record", "--from", app.noise("later.wav", megabytes: 12, seed: 2))
        try disk.leave(kilobytes: 1_000)
        try app.json("delete", "1", "--yes")
        #expect(try disk.freeKilobytes >= 900 + Int(megabytes * 1_000))
        #expect(try disk.shell("grep -c -e deleteme -e 'on the bus' disk/whistle.db || true") == "0\n")
        #expect(try app.json("check")["ok"].bool == true && app.list() == [2])
    }
}
