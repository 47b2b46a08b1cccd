import ProgramTestSupport
import Testing

/// What people type by mistake is refused, or answered briefly.
struct SlipTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    @Test(arguments: ["localhost:8080", "tunes.example.org:8443/"])
    func aServerWithoutItsSchemeIsNotTakenForAFile(store: String) throws {
        try app.expectRefusal(["genres", "add", "Polka", "--store", store], code: 64, saying: "without http://")
        #expect(!app.has(store))
    }

    @Test func noMemberIsInvitedUnderAGuestsMark() throws {
        try app.expectRefusal(["invite", "Sam (Guest)"], code: 64, saying: "taken for a guest")
    }

    @Test func aClipTooShortToHearIsRefused() throws {
        try app.expectRefusal(["clip", app.record(), "--seconds", "0.001"], code: 64, saying: "too short")
    }

    @Test func aTerminalIsNotFloodedWithSkippedFiles() throws {
        try app.shell("mkdir notes; for n in $(seq 50); do echo words > notes/$n.md; done").succeeded()
        try PseudoTerminal(app, ["tunes", "add", "notes"]).expect("and 30 more skipped")
        #expect(try app.run("tunes", "add", "notes").errors.split(separator: "\n").count == 50)
    }
}
