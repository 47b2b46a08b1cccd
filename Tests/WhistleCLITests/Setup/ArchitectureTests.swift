import Foundation
import ProgramTestSupport
import Testing

/// Holds the sources to docs/architecture.md.
struct ArchitectureTests {
    /// What each module of ours imports.
    let imports: [String: Set<String>]

    init() throws {
        let lines = try Sandbox().shell(
            "cd '\(Sandbox.checkout)/Sources'; grep -roE --include='*.swift' '\\bimport \\w+$'"
        ).succeeded().lines
        imports = lines.reduce(into: [:]) { found, line in
            found[String(line.prefix { $0 != "/" }), default: []].insert(String(line.split(separator: " ").last ?? ""))
        }
    }

    func importers(of module: String) -> [String] { imports.filter { $0.value.contains(module) }.keys.sorted() }

    @Test func onlyWhistleSystemImportsLibcAndNothingAllOfFoundation() {
        #expect(importers(of: "Glibc") == ["WhistleSystem"] && importers(of: "Foundation") == [])
    }

    @Test func theFrontsSeeNeitherAStoreNorEachOther() {
        #expect(
            importers(of: "WhistleStore") == ["WhistleKit"]
                && importers(of: "WhistleClient") == ["WhistleKit", "WhistleServer"])
        #expect(importers(of: "WhistleServer") == ["whistle-serve"])
        #expect(importers(of: "WhistleCLI") == ["whistle", "whistle-serve"])
    }

    @Test func thePackageDeclaresWhatEachModuleImports() throws {
        let manifest = try ManualTests.page("Package.swift").filter { !$0.isWhitespace }
        for (module, imported) in imports {
            let list = try #require(
                ManualTests.matches(#"arget\(name:"\#(module)",dependencies:\[(.*?)\][,)](?!\))"#, in: manifest).first,
                "\(module)")
            let declared = try ManualTests.matches(#""((?:Whistle|C[A-Z])\w+)""#, in: list)
            #expect(Set(declared) == imported.filter { $0.hasPrefix("Whistle") || $0.hasPrefix("C") }, "\(module)")
        }
    }

    @Test func nothingBelowTheFrontsSpellsACommand() throws {
        let found = try Sandbox().shell(
            "cd '\(Sandbox.checkout)/Sources' && "
                + #"grep -rl --include='*.swift' -E '"[^"]*(`whistle |[a-z,] --[a-z]+)'"#
        ).succeeded().lines
        #expect(Set(found.map { $0.prefix { $0 != "/" } }) == ["WhistleCLI", "WhistleServer"], "\(found)")
    }
}
