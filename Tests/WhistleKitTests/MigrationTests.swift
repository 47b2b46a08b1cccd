import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleKit
import WhistleSystem

@testable import WhistleStore

struct MigrationTests {
    static let addColumn: StoreFormat.Migration = { try $0.execute("ALTER TABLE whistle ADD COLUMN mood TEXT") }
    static let fillColumn: StoreFormat.Migration = { try $0.execute("UPDATE whistle SET mood = 'merry'") }

    let app: Sandbox

    init() throws {
        app = try Sandbox()
        try app.record()
        try app.json("suggest", "1", "Take Five")
    }

    func open(with migrations: [StoreFormat.Migration]) throws {
        let store = Store(
            path: FilePath(app.store), patience: .seconds(60),
            format: StoreFormat(migrations: StoreFormat.current.migrations + migrations))
        _ = try store.read { try $0.whistleCount() }
    }

    func query(_ sql: String) throws -> [String] { try RawDatabase(app.store).column(sql) }

    @Test func schemaSQLHasTheVersionThatTheMigrationsLeadTo() throws {
        #expect(try query("PRAGMA user_version") == [String(Store.formatVersion)])
    }

    @Test func eachMissingStepRunsOnce() throws {
        try open(with: [Self.addColumn])
        for _ in 0..<2 { try open(with: [Self.addColumn, Self.fillColumn]) }
        #expect(
            try query("PRAGMA user_version") + query("SELECT mood FROM whistle") == [
                "\(Store.formatVersion + 2)", "merry",
            ])
    }

    @Test func aStepThatFailsIsUndoneAndTheOneBeforeStays() throws {
        let failing: StoreFormat.Migration = {
            try Self.fillColumn($0)
            throw Unexpected("a failure")
        }
        #expect(throws: Unexpected.self) { try open(with: [Self.addColumn, failing]) }
        #expect(
            try query("PRAGMA user_version") + query("SELECT mood FROM whistle") == ["\(Store.formatVersion + 1)", ""])
    }

    @Test func aStepThatBreaksAReferenceIsUndone() throws {
        #expect(throws: WhistleError.self) { try open(with: [{ try $0.execute("DELETE FROM person") }]) }
        #expect(try app.json("show", "1")["author"].string == "alice")
    }

    @Test func aStepThatIsKilledLeavesTheOldStoreWhole() async throws {
        let (before, path) = (try app.json("show", "1").text, app.store)
        await #expect(processExitsWith: .signal(SIGKILL)) { [path = path as String] in
            let killed: StoreFormat.Migration = {
                // More than the cache holds, so that changed pages reach the file.
                try $0.execute(script: "DROP TABLE suggestion; UPDATE audio_chunk SET bytes = randomblob(9000000)")
                raise(SIGKILL)
            }
            let store = Store(
                path: FilePath(path), patience: .seconds(60),
                format: StoreFormat(migrations: StoreFormat.current.migrations + [killed]))
            _ = try store.read { try $0.whistleCount() }
        }
        #expect(app.has("whistle.db-journal"))
        #expect(try app.json("show", "1").text == before && app.json("check")["ok"].bool == true)
    }
}
