import AudioTestSupport
import ProgramTestSupport
import Testing

@Suite(.requires("zip", "xz"))
struct ArchiveTests {
    static let score = """
        <score-partwise><part id="a"><measure><note><pitch><step>C</step><octave>4</octave></pitch>
        <duration>1</duration></note></measure></part></score-partwise>
        """

    let app: Sandbox

    init() throws {
        app = try Sandbox()
        try app.shell("mkdir -p pack/META-INF && echo '<container><oops' >pack/META-INF/container.xml").succeeded()
        try app.folder.write(AddingTunesTests.ringtone.utf8, to: "pack/Déjà Vu.txt")
        try app.folder.write(Self.score.utf8, to: "pack/score.xml")
    }

    #if Tunebooks
        private func titles() throws -> [String?] { try app.json("tunes", "list")["tunes"].each("title").map(\.string) }

        @Test(arguments: [
            "zip -q a *", "tar -cf a.zip *", "tar -czf ../a . && mv ../a a.zip", "tar --format=pax -cJf a.zip *",
        ])
        func anArchiveIsReadAsAFolderWhateverItsName(packing: String) throws {
            try app.shell("cd pack && rm -r META-INF && echo hi >README && cp Dé* ._junk && \(packing)").succeeded()
            let report = try app.json("tunes", "add", "pack/a.zip")
            #expect(report["skipped"].each("path").map(\.string).contains("pack/a.zip/README"))
            #expect(try Set(titles()) == ["Déjà Vu", "score"])
        }

        @Test func archivesNestAndAnMXLGoesByItsOwnName() throws {
            try app.shell(
                """
                cd pack && zip -qr 'Lead Sheet.mxl' score.xml META-INF && zip -q inner *.mxl Dé* && tar -czf ../all.tgz inner.zip
                """
            ).succeeded()
            #expect(try app.json("tunes", "add", "all.tgz")["skipped"].elements.isEmpty)
            #expect(
                try app.json("tunes", "list")["tunes"].each("source").map(\.string) == [
                    "Lead Sheet.mxl", "Déjà Vu.txt",
                ])
            #expect(try app.json("tunes", "remove", "all.tgz/inner.zip/Lead Sheet.mxl").text == #"{"removed":[1]}"#)
            #expect(try app.json("tunes", "remove", "all.tgz").text == #"{"removed":[2]}"#)
        }

        @Test func aNameInZipsOwnCharsetIsRead() throws {
            try app.shell("cd pack && mv Dé* $'Caf\\x82.txt' && zip -q ../a Caf*").succeeded()
            try app.json("tunes", "add", "a.zip")
            #expect(try titles() == ["Café"])
        }

        @Test(arguments: [
            ("truncate -s 150M zeros && zip -q bomb Dé* zeros", "MB for its size"),
            ("truncate -s 9G zeros && tar -c zeros | head -c 99999 | gzip >bomb.zip", "MB for its size"),
            ("cp Dé* bomb.zip && for i in 1 2 3 4 5; do zip -q next bomb.zip && mv next.zip bomb.zip; done", "4 deep"),
            (
                "mkdir f && tar -b1 -c f | head -c 512 >h && for i in {1..18}; do cat h h >g && mv g h; done && gzip <h >bomb.zip",
                "250,000 files"
            ),
        ])
        func aBombIsRefusedWithItsLimit(making: String, limit: String) throws {
            try app.shell("cd pack && " + making).succeeded()
            let outcome = try app.run("tunes", "add", "pack/bomb.zip")
            #expect(outcome.code == 1 && outcome.output == "0\n" && outcome.errors.contains(limit))
        }

        @Test func aCutArchiveKeepsTheTunesBeforeTheCut() throws {
            try app.shell("cd pack && seq 9999 >more && tar -c Dé* more score.xml | head -c 9000 >../cut.tar")
                .succeeded()
            let outcome = try app.run("tunes", "add", "cut.tar")
            #expect(outcome.code == 1 && outcome.output == "1\n" && outcome.errors.contains("cannot be read"))
        }

        @Test func aCompressedFileThatIsNoArchiveIsSkippedInAFolder() throws {
            try app.shell("mkdir docs && seq 999 | gzip >docs/log.gz").succeeded()
            #expect(try app.json("tunes", "add", "docs")["skipped"].elements.count == 1)
        }
    #else
        @Test(arguments: [("pack/a.zip", "libarchive"), ("pack/score.xml", "libexpat")])
        func aBuildWithoutTheTraitSaysWhatIsMissing(file: String, library: String) throws {
            try app.shell("cd pack && zip -q a Dé*").succeeded()
            let outcome = try app.run("tunes", "add", file)
            #expect(outcome.code == 1 && outcome.errors.contains(library) && outcome.errors.contains("Tunebooks"))
        }
    #endif
}
