// swift-tools-version: 6.2
import PackageDescription

/// For the modules that loop over every byte or sample: unoptimised they run some fifty times slower.
let alwaysOptimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

let package: Package = Package(
    name: "whistle",
    products: [
        .executable(name: "whistle", targets: ["whistle"]),
        .executable(name: "whistle-serve", targets: ["whistle-serve"]),
        .executable(name: "whistle-tags", targets: ["whistle-tags"]),
        .library(name: "WhistleKit", targets: ["WhistleKit"]),
    ],
    traits: [
        .trait(
            name: "Server", description: "Builds the server of `whistle serve`, which needs libmicrohttpd and Nettle.",
            enabledTraits: ["Remote"]),
        .trait(name: "Tunebooks", description: "Reads archives and MusicXML, which need libarchive and expat."),
        .trait(name: "Remote", description: "Lets a server be the store, which needs libcurl."),
        .trait(name: "Tags", description: "Reads the tags and cue sheets of music, with TagLib and libcue."),
    ],
    targets: [
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CSndfile", providers: [.apt(["libsndfile1-dev"])]),
        .target(name: "CSystem"),
        .target(name: "CSchema", exclude: ["starter.abc"]),

        .target(name: "WhistleSystem", dependencies: ["CSystem"], swiftSettings: alwaysOptimized),
        .target(name: "WhistleSignal", dependencies: ["WhistleSystem"], swiftSettings: alwaysOptimized),
        .target(
            name: "WhistleAudio", dependencies: ["CSndfile", "WhistleSignal", "WhistleSystem"],
            swiftSettings: alwaysOptimized),
        .executableTarget(
            name: "whistle-tags", cxxSettings: [.define("TAGS", .when(traits: ["Tags"]))],
            linkerSettings: ["tag", "cue"].map { .linkedLibrary($0, .when(traits: ["Tags"])) }),
        .target(name: "WhistleModel", dependencies: ["WhistleAudio", "WhistleSystem"]),
        .target(name: "WhistleNotation", dependencies: ["WhistleModel", "WhistleSystem"]),
        .target(name: "CEngine", exclude: ["listener.f16"], cSettings: [.unsafeFlags(["-O2", "-ffinite-math-only"])]),
        .target(
            name: "WhistleEngine", dependencies: ["CEngine", "WhistleModel", "WhistleSignal", "WhistleSystem"],
            swiftSettings: alwaysOptimized),
        .target(
            name: "WhistleStore", dependencies: ["CSchema", "CSQLite", "WhistleModel", "WhistleSystem"]),

        .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-gnutls-dev"])]),
        .target(
            name: "WhistleClient",
            dependencies: [
                "WhistleAudio", "WhistleModel", "WhistleSystem",
                .target(name: "CCurl", condition: .when(traits: ["Remote"])),
            ]),

        .target(
            name: "WhistleKit",
            dependencies: [
                "WhistleAudio", "WhistleClient", "WhistleEngine", "WhistleModel", "WhistleNotation",
                "WhistleStore", "WhistleSystem",
            ]),
        .target(name: "WhistleCLI", dependencies: ["WhistleAudio", "WhistleEngine", "WhistleKit", "WhistleSystem"]),
        .executableTarget(name: "whistle", dependencies: ["WhistleCLI"]),

        .systemLibrary(name: "CMicrohttpd", providers: [.apt(["libmicrohttpd-dev"])]),
        .systemLibrary(name: "CNettle", providers: [.apt(["nettle-dev"])]),
        .target(name: "CPage", exclude: ["Page"]),
        .target(
            name: "WhistleServer",
            dependencies: [
                "CPage", "WhistleAudio", "WhistleClient", "WhistleKit", "WhistleModel", "WhistleSystem",
                .target(name: "CMicrohttpd", condition: .when(traits: ["Server"])),
                .target(name: "CNettle", condition: .when(traits: ["Server"])),
            ]),
        .executableTarget(name: "whistle-serve", dependencies: ["WhistleCLI", "WhistleServer"]),

        .executableTarget(
            name: "whistle-evaluate",
            dependencies: [
                "WhistleAudio", "WhistleEngine", "WhistleKit", "WhistleModel", "WhistleSignal", "WhistleSystem",
            ],
            path: "Tools/Evaluation", swiftSettings: alwaysOptimized),

        .target(name: "AudioTestSupport", dependencies: ["WhistleSystem"], path: "Tests/AudioTestSupport"),
        .target(
            name: "ProgramTestSupport", dependencies: ["AudioTestSupport", "CSQLite", "WhistleModel"],
            path: "Tests/ProgramTestSupport"),
        .testTarget(name: "WhistleAudioTests", dependencies: ["WhistleAudio", "AudioTestSupport"]),
        .testTarget(name: "WhistleCLITests", dependencies: ["ProgramTestSupport"]),
        .testTarget(name: "WhistleModelTests", dependencies: ["ProgramTestSupport", "WhistleModel"]),
        .testTarget(name: "WhistleKitTests", dependencies: ["ProgramTestSupport", "WhistleKit"]),
        .testTarget(name: "WhistleEngineTests", dependencies: ["AudioTestSupport", "CEngine", "WhistleEngine"]),
        .testTarget(name: "WhistleNotationTests", dependencies: ["WhistleModel", "WhistleNotation", "WhistleSystem"]),
        .testTarget(name: "WhistleServerTests", dependencies: ["WhistleServer", "ProgramTestSupport"]),
    ],
    cxxLanguageStandard: .cxx17
)
