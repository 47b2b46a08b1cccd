import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

@Suite(.onBothStores) struct WatchTests {
    let (alice, bob): (Sandbox, Sandbox)

    init() throws {
        alice = try Sandbox()
        bob = alice.acting(as: "bob")
    }

    @Test func eachNotificationReachesOneOfAnInboxAndTwoWatches() throws {
        let watches = try (0..<2).map { _ in try alice.start(["watch", "--json"]) }
        try alice.record()
        var read: [Int] = []
        for round in 0..<10 {
            let suggesting = try (0..<3).map { try bob.start(["suggest", "1", "guess \(round).\($0)"]) }
            read += try alice.json("inbox")["notifications"].each("id").map(\.int)
            for program in suggesting { try program.finish().succeeded() }
        }
        try waitUntil("all are delivered") { read.count + watches.map(\.output).joined().count { $0 == "\n" } >= 30 }
        for watch in watches {
            watch.process.interrupt()
            let outcome = try watch.finish()
            #expect(outcome.code == 130)
            read += try outcome.lines.map { try JSON(parsing: Array($0.utf8))["id"].int }
        }
        #expect(read.sorted() == Array(1...30))
    }

    @Test func textReachesTheCommandOnlyOnStandardInputAndItsFailureStopsNothing() throws {
        try alice.record()
        let texts = ["$(touch owned)`touch owned`", "'; touch owned; '"]
        try bob.json("suggest", "1", texts[0])
        let watch = try alice.start(["watch", "--exec", "env >> seen; echo \"$@\" >> seen; cat >> received; exit 3"])
        try bob.json("suggest", "1", texts[1])
        try waitUntil("both have failed") { watch.errors.components(separatedBy: "exit code 3").count == 3 }
        let received = String(decoding: try alice.bytes(of: "received"), as: UTF8.self)
        #expect(texts.allSatisfy(received.contains) && watch.isRunning && !alice.has("owned"))
        #expect(!String(decoding: try alice.bytes(of: "seen"), as: UTF8.self).contains("owned"))
    }

    @Test func aCommandThatHangsHoldsNothingUp() throws {
        try alice.record()
        let watch = try alice.start(["watch", "--exec", "sleep 1000"])
        for text in ["one", "two"] { try bob.json("suggest", "1", text) }
        try waitUntil("both are printed") { watch.output.contains("two") }
        watch.process.interrupt()
        #expect(try watch.finish().lines.count == 2)
    }

    @Test func aNotificationThatCouldNotBePrintedStaysUnread() throws {
        try alice.record()
        try bob.json("suggest", "1", "Take Five")
        for command in ["watch", "inbox"] { try alice.start([command], output: File.pipe().writing).finish() }
        #expect(try alice.inbox().count == 1)
    }

    @Test func aDesktopNotificationGetsTheTextAsText() throws {
        try alice.record()
        try bob.json("suggest", "1", "<b>R&B</b>")
        let desktop = try alice.finding([], scripts: ["notify-send": "printf '%s\\n' \"$@\" > \"$HOME/shown\""])
        let watch = try desktop.start(["watch"])
        try waitUntil("it is shown") { ((try? alice.bytes(of: "shown")) ?? []).count > 40 }
        let shown = String(decoding: try alice.bytes(of: "shown"), as: UTF8.self)
        #expect(
            shown.hasSuffix("--\nWhistle 1\nbob suggested “&lt;b&gt;R&amp;B&lt;/b&gt;” for your whistle.\n")
                && watch.isRunning)
    }

    @Test(arguments: ["inbox", "watch"]) func aReaderThatIsStoppedInAFullPipeLosesNothing(command: String) throws {
        try alice.record()
        try bob.json("suggest", "1", "Take Five")
        let pipe = try File.pipe()
        try pipe.writing.write(Array(repeating: 0, count: 65_536))
        let reader = try alice.start([command], output: pipe.writing)
        try waitUntil("it has claimed") { try alice.json("inbox", "--keep")["notifications"].elements.isEmpty }
        reader.process.send(SIGTERM)
        #expect(try reader.finish().code == 143 && alice.inbox().count == 1)
        withExtendedLifetime(pipe) {}
    }
}
