import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

struct ManualTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    static func page(_ path: String) throws -> String {
        try String(contentsOfFile: "\(Sandbox.checkout)/\(path)", encoding: .utf8)
    }

    static func pages() throws -> [String] {
        ["README.md"]
            + (try FileSystem.contents(of: FilePath(Sandbox.checkout + "/docs"))).filter { $0.ending == "md" }.map {
                "docs/\($0.name)"
            }
    }

    static func matches(_ pattern: String, in text: String) throws -> [String] {
        try text.matches(of: Regex(pattern)).compactMap { $0.output.last?.substring.map(String.init) }
    }

    /// Splits at spaces, except within double quotes.
    static func words(_ line: String) throws -> [String] {
        try matches(#""[^"]*"|\S+"#, in: line).map { $0.filter { $0 != "\"" } }
    }

    @Test(.requires("ffmpeg")) func theTourInTheREADMEPrintsWhatItShows() throws {
        try app.shell("\(Sandbox.checkout)/Scripts/make-examples \(Sandbox.program)").succeeded()
        let transcript = try Self.matches(#"(?s)```console\n(.*?)```"#, in: Self.page("README.md")).joined()
        let steps = transcript.components(separatedBy: "$ whistle ").dropFirst().map {
            $0.split(separator: "\n").map(String.init)
        }
        #expect(steps.count >= 4)
        for step in steps {
            let terminal = try PseudoTerminal(app, Self.words(step[0]))
            #expect(try terminal.finish() == 0)
            // A line of three dots stands for any lines.
            let pattern = step.dropFirst().map {
                $0 == "..." ? "(.*\n)*" : NSRegularExpression.escapedPattern(for: $0) + "\n"
            }
            let screen = terminal.screen.replacing(try Regex("Learning [█░]+ . of .(, 0:.. left)?"), with: "")
            #expect(screen.range(of: "^\(pattern.joined())$", options: .regularExpression) != nil, "\(screen)")
        }
    }

    @Test(.requires("ffmpeg")) func theDemoNamesItsHumAndEndsByNamingItsWhistle() throws {
        let lines = try app.shell("\(Sandbox.checkout)/Scripts/demo \(Sandbox.program)").succeeded().lines
        #expect(lines.contains { $0.hasPrefix("Greensleeves\t") && $0.contains("\ttrue\t2\tThe Lift Band\t") })
        for title in ["Silent Night", "Amazing Grace"] {
            let asked = try #require(lines.firstIndex { $0.contains(title == "Silent Night" ? "cafe.wav" : "--words") })
            #expect(lines[asked + 1].hasPrefix(title + "\t"))
            #expect(lines[asked + 1].contains(title == "Silent Night" ? "\trecording" : "\twords"))
        }
        let answer = try #require(lines.dropLast(2).last)
        #expect(answer.hasPrefix("Ode to Joy\t") && answer.contains("\ttrue\t") && !app.has("whistle.db"))
    }

    @Test func everyCommandAndFlagIsInItsSectionOfTheManual() throws {
        let manual = try Self.page("docs/commands.md") + Self.page("docs/music.md")
        let help = try app.json("help")
        let sections = manual.components(separatedBy: "\n### ").map { $0.components(separatedBy: "\n## ")[0] }
        for command in help["commands"].elements {
            let name = try #require(command["name"].string)
            let section = sections.first { $0.prefix { $0 != "\n" }.components(separatedBy: ", ").contains(name) }
            let documented = Set(try Self.matches("--[a-z-]+", in: #require(section, "\(name) is undocumented")))
            #expect(Set(command["options"].each("name").compactMap(\.string)).subtracting(documented) == [], "\(name)")
        }
        for flag in help["options"].each("name").compactMap(\.string) { #expect(manual.contains("`\(flag)")) }
    }

    @Test func everyCommandLineInTheManualAndTheHelpIsOneThatExists() throws {
        let help = try app.json("help")
        var lines = help["commands"].each("examples").flatMap(\.elements).compactMap(\.string)
        for page in try Self.pages() { lines += try Self.matches("`(whistle [a-z][^`]*)`", in: Self.page(page)) }
        for line in lines {
            let words = try Self.words(line).dropFirst()
            let command = help["commands"].elements.last {
                words.starts(with: $0["name"].string?.components(separatedBy: " ") ?? [])
            }
            let known = (try #require(command, "\(line)")["options"].each("name") + help["options"].each("name")).map(
                \.string)
            #expect(words.filter { $0.hasPrefix("--") && !known.contains($0) } == [], "\(line)")
        }
    }

    @Test func everyLinkInTheManualLeadsToAFile() throws {
        for page in try Self.pages() {
            for link in try Self.matches(#"(?:\]\(|src=")([^)#":]+)[)#"]"#, in: Self.page(page)) {
                #expect(
                    FileSystem.exists(FilePath("\(Sandbox.checkout)/\(page)").parent / FilePath(link)),
                    "\(page): \(link)")
            }
        }
    }

    @Test(.requires("man")) func theManPageIsCleanAndHasEveryCommand() throws {
        let shown = try app.shell("whistle help --man > whistle.1; MANWIDTH=200 man --warnings -l whistle.1")
            .succeeded()
        #expect(shown.errors.isEmpty)
        for usage in try app.json("help")["commands"].each("usage").compactMap(\.string) {
            #expect(shown.output.contains(usage))
        }
    }

}
