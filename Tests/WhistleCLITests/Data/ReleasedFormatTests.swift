import Foundation
import ProgramTestSupport
import Testing
import WhistleModel

/// Each folder in Tests/Fixtures holds a store and an export that a release wrote, and what that release answered from
/// them. None of it is ever rewritten.
struct ReleasedFormatTests {
    static let versions = ["version-1", "version-2", "version-3"]
    static let whistleCounts = ["version-1": 5, "version-2": 7, "version-3": 7]
    static let nextIDs = ["version-1": "7", "version-2": "9", "version-3": "9"]

    let app: Sandbox

    init() throws { app = try Sandbox() }

    func copyFixtures(of version: String) throws {
        try app.shell("cp -R --no-preserve=mode '\(Sandbox.checkout)/Tests/Fixtures/\(version)'/* .").succeeded()
    }

    /// Whether `actual` says all that `released` did. A later release may add keys.
    func keeps(_ released: JSON, in actual: JSON) -> Bool {
        switch released {
        case .members(let members):
            members.allSatisfy { actual.keys.contains($0.key) && keeps($0.value, in: actual[$0.key]) }
        case .array(let elements):
            elements.count == actual.elements.count && zip(elements, actual.elements).allSatisfy(keeps)
        default: released.text == actual.text
        }
    }

    @Test(arguments: versions) func aReleasedStoreOpensWhole(version: String) throws {
        try copyFixtures(of: version)
        let released = try JSON(parsing: app.bytes(of: "answers.json"))
        #expect(released["answers"].elements.count > 20)
        for answer in released["answers"].elements {
            let actual = try app.json(answer["command"].elements.compactMap(\.string))
            #expect(keeps(answer["output"], in: actual), "\(answer["command"].text): \(actual.text)")
        }
        let token = try #require(released["token"].string)
        let hash = try app.shell("printf %s \(token) | sha256sum").output.prefix(64)
        #expect(
            try RawDatabase(app.store).column("SELECT lower(hex(token_hash)) FROM invitation").contains(String(hash)))
    }

    @Test(arguments: versions) func aReleasedStoreGoesOnWorking(version: String) throws {
        try copyFixtures(of: version)
        try app.json("tunes", "add", app.folder.write("X:1\nT:New\nL:1/4\nK:C\nCEGc GECG|".utf8, to: "new.abc"))
        #expect(try RawDatabase(app.store).count("tune WHERE id NOT IN (SELECT tune_id FROM tune_book)") == 0)
        try app.json("share", "1")
        #expect(
            try app.record("--genre", "polka") == Self.nextIDs[version],
            "the id of the deleted whistle is not used again")
        #expect(try app.acting(as: "carol").inbox().last == "There's a new whistle in the Polka genre.")
        #expect(try app.json("invite", "grace")["url"].string?.hasPrefix("https://tunes.example.org/") == true)
        #expect(try app.json("identify", "1")["matches"].each("title").first?.string == "Ode to Joy")
        try app.expectRefusal(["edit", "1", "--private", "--if-version", "1"], saying: "comments is now")
        #expect(try app.json("check")["ok"].bool == true)
    }

    @Test(arguments: versions) func aReleasedStoreGetsTheSchemaOfANewOne(version: String) throws {
        try copyFixtures(of: version)
        let fresh = app.using(store: "fresh.db")
        let schemas = try [app, fresh].map { sandbox in
            try sandbox.record()
            return try RawDatabase(sandbox.store).column(
                """
                SELECT s.type || ' ' || s.name || ifnull(' ' || c.name || ' ' || c.type, '')
                FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c ORDER BY 1
                """)
        }
        #expect(schemas[0] == schemas[1] && schemas[0].count > 100)
    }

    @Test(arguments: versions) func aReleasedExportOpensWhole(version: String) throws {
        try copyFixtures(of: version)
        let restored = try app.using(store: "restored.db").finding([])
        #expect(try restored.json("import", "export")["imported"].elements.count == Self.whistleCounts[version])
        #expect(try restored.contents() == app.contents())
    }

    @Test(arguments: versions) func aReleasedStoreThatCannotBeWrittenIsReadAndLeftAsItIs(version: String) throws {
        try copyFixtures(of: version)
        let before = try app.bytes(of: "whistle.db")
        let reader = try app.unprivileged()
        try app.shell("chmod 444 whistle.db").succeeded()
        #expect(try reader.list().count == Self.whistleCounts[version] && reader.json("check")["ok"].bool == true)
        try reader.expectRefusal(["suggest", "1", "Take Five"], saying: "read-only")
        #expect(try app.bytes(of: "whistle.db") == before)
    }

    @Test func aDamagedStoreOfRelease1CanStillBeRescued() throws {
        try copyFixtures(of: "version-1")
        try RawDatabase(app.store).execute("UPDATE suggestion SET author_id = 99")
        #expect(try app.run("check").output.contains("missing person"))
        #expect(try app.json("export", "out")["whistles"].int == 5)
    }

    @Test(.enabled(if: SmallDisk.isAvailable, "needs a mount namespace"))
    func aFullDiskLeavesAStoreOfRelease1WholeAndAMegabyteUpgradesIt() throws {
        let disk = try SmallDisk(megabytes: 8)
        let fixture = "'\(Sandbox.checkout)/Tests/Fixtures/version-1/whistle.db'"
        try disk.shell("cat \(fixture) > disk/whistle.db; head -c 1M /dev/zero > disk/spare")
        try disk.leave(kilobytes: 24)
        #expect(try disk.sandbox.list().count == 5)
        try disk.sandbox.expectRefusal(["suggest", "1", "Take Five"], saying: "no room")
        try disk.shell("cmp \(fixture) disk/whistle.db && rm disk/spare")
        try disk.sandbox.json("delete", "1", "--yes")
        #expect(try disk.sandbox.json("check")["ok"].bool == true)
    }
}
