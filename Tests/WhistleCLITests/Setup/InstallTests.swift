import ProgramTestSupport
import Testing
import WhistleSystem

struct InstallTests {
    @Test func uninstallTakesAwayAllThatInstallPut() throws {
        let app = try Sandbox()
        let (script, build) = (Sandbox.checkout + "/Scripts/install", FilePath(Sandbox.program).parent)
        let files = try app.shell(
            "'\(script)' install 'my root' '\(build)' > /dev/null; find 'my root' -type f -size +0 -printf '%f\\n'"
        ).succeeded().lines
        #expect(
            Set(files).isSuperset(of: [
                "whistle", "whistle-serve", "whistle-tags", "whistle.1", "_whistle", "whistle.fish", "commands.md",
            ]))
        #expect(
            try app.shell("'\(script)' uninstall 'my root' > /dev/null; find 'my root' -type f").succeeded().lines == []
        )
    }
}
