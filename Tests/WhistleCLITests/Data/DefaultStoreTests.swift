import ProgramTestSupport
import Testing

struct DefaultStoreTests {
    @Test func theDefaultStoreIsItsOwnersAloneAndANamedOneFollowsTheUmask() throws {
        let app = try Sandbox()
        try app.memo()
        let outcome = try app.shell(
            """
            set -e; umask 022; unset WHISTLE_STORE; folder=.local/share/whistle
            whistle record --from memo.wav >/dev/null; stat -c %a $folder $folder/whistle.db
            chmod 755 $folder; chmod 644 $folder/whistle.db
            whistle list >/dev/null; stat -c %a $folder $folder/whistle.db
            whistle record --from memo.wav --store named/whistle.db >/dev/null; stat -c %a named named/whistle.db
            """)
        #expect(try outcome.succeeded().lines == ["700", "600", "700", "600", "755", "644"])
    }
}
