import ProgramTestSupport
import Testing

/// Bob clips alice's whistle 1 as 2 and that as 3, carol clips 3 as 4, and alice her own as 5.
@Suite(.onBothStores) struct ClipTests {
    let alice: Sandbox
    var bob: Sandbox { alice.acting(as: "bob") }
    var carol: Sandbox { alice.acting(as: "carol") }

    init() throws {
        alice = try Sandbox()
        try alice.record()
        for (clipper, original) in [(bob, "1"), (bob, "2"), (carol, "3")] {
            let errors = try clipper.run("clip", original, "--seconds", "0.1").succeeded().errors
            #expect(errors.contains("hidden while whistle 1 by alice is private, and is deleted with it"))
        }
        #expect(try !alice.run("clip", "1", "--seconds", "0.1").succeeded().errors.contains("hidden"))
    }

    @Test func aClipOfSomeoneElsesWhistleIsHiddenWhileThatIsPrivate() throws {
        try bob.json("share", "2")
        try alice.json("edit", "1", "--private")
        #expect(try alice.list() == [5, 1] && RawDatabase(alice.store).count("guest_link") == 0)
        for other in [bob, carol] {
            #expect(try other.list() == [5] && other.json("stats")["whistles"].int == 1)
            try other.expectRefusal(["play-export", "3", "-o", "-"], saying: "there is no whistle 3")
        }
        try alice.json("edit", "1", "--public")
        try bob.json("edit", "3", "--private")
        #expect(try carol.list() == [5, 2, 1] && bob.list() == [5, 3, 2, 1])
    }

    @Test func itIsDeletedWithItsOriginalSoundAndAll() throws {
        try alice.json("delete", "1", "--yes")
        #expect(try bob.list() == [5] && RawDatabase(alice.store).count("audio") == 1)
        #expect(try alice.json("check")["ok"].bool == true)
    }

    @Test func anExportKeepsTheTie() throws {
        try alice.json("export", "out")
        let restored = alice.using(store: "restored.db")
        try restored.json("import", "out")
        try restored.json("edit", "1", "--private")
        try restored.json("import", "out")
        #expect(try restored.acting(as: "bob").list() == [5] && RawDatabase(restored.store).count("whistle") == 5)
        try alice.json("delete", "1", "--yes")
        guard alice.served != nil else { return }
        try bob.run("import", "out")
        #expect(try bob.list() == [5])
    }
}
