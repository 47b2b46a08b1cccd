// swift-tools-version: 6.2
import PackageDescription

/// For the modules that loop over every byte or sample: unoptimised they run some fifty times slower.
let alwaysOptimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

let package: Package = Package(
    name: "whistle",
    products: [
        .executable(name: "whistle", targets: ["whistle"]),
        .executable(name: "whistle-serve", targets: ["whistle-serve"]),
        .library(name: "WhistleKit", targets: ["WhistleKit"]),
    ],
    traits: [
        .trait(
            name: "Server", description: "Builds the server of `whistle serve`, which needs libmicrohttpd and Nettle.",
            enabledTraits: ["Remote"]),
        .trait(name: "Tunebooks", description: "Reads archives and MusicXML, which need libarchive and expat."),
        .trait(name: "Remote", description: "Lets a server be the store, which needs libcurl."),
    ],
    targets: [
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CSndfile", providers: [.apt(["libsndfile1-dev"])]),
        .target(name: "CSystem"),
        .target(name: "CSchema"),

        .target(name: "WhistleSystem", dependencies: ["CSystem"], swiftSettings: alwaysOptimized),
        .target(name: "WhistleCore", dependencies: ["WhistleSystem"]),
        .target(name: "WhistleAudio", dependencies: ["CSndfile", "WhistleSystem"], swiftSettings: alwaysOptimized),
        .target(name: "CMelodySearch", cSettings: [.unsafeFlags(["-O2"])]),
        .target(
            name: "WhistleMelody", dependencies: ["CMelodySearch", "WhistleSystem"], swiftSettings: alwaysOptimized),
        .target(name: "CSongSearch", cSettings: [.unsafeFlags(["-O2", "-ffinite-math-only"])]),
        .target(
            name: "WhistleSongs", dependencies: ["CSongSearch", "WhistleMelody", "WhistleSystem"],
            swiftSettings: alwaysOptimized),
        .target(name: "WhistleNotation", dependencies: ["WhistleCore", "WhistleMelody", "WhistleSystem"]),
        .target(name: "WhistleModel", dependencies: ["WhistleAudio", "WhistleCore", "WhistleMelody", "WhistleSystem"]),
        .target(
            name: "WhistleStore", dependencies: ["CSchema", "CSQLite", "WhistleCore", "WhistleModel", "WhistleSystem"]),

        .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-gnutls-dev"])]),
        .target(
            name: "WhistleHTTP",
            dependencies: ["WhistleSystem", .target(name: "CCurl", condition: .when(traits: ["Remote"]))]),
        .target(
            name: "WhistleClient",
            dependencies: ["WhistleAudio", "WhistleCore", "WhistleHTTP", "WhistleModel", "WhistleSystem"]),

        .target(
            name: "WhistleKit",
            dependencies: [
                "WhistleAudio", "WhistleClient", "WhistleCore", "WhistleMelody", "WhistleModel", "WhistleNotation",
                "WhistleSongs", "WhistleStore", "WhistleSystem",
            ]),
        .target(name: "WhistleCLI", dependencies: ["WhistleAudio", "WhistleKit", "WhistleMelody", "WhistleSystem"]),
        .executableTarget(name: "whistle", dependencies: ["WhistleCLI"]),

        .systemLibrary(name: "CMicrohttpd", providers: [.apt(["libmicrohttpd-dev"])]),
        .systemLibrary(name: "CNettle", providers: [.apt(["nettle-dev"])]),
        .target(name: "CPage", exclude: ["Page"]),
        .target(
            name: "WhistleServer",
            dependencies: [
                "CPage", "WhistleAudio", "WhistleCore", "WhistleHTTP", "WhistleKit", "WhistleModel", "WhistleSystem",
                .target(name: "CMicrohttpd", condition: .when(traits: ["Server"])),
                .target(name: "CNettle", condition: .when(traits: ["Server"])),
            ]),
        .executableTarget(name: "whistle-serve", dependencies: ["WhistleCLI", "WhistleServer"]),

        .target(name: "AudioTestSupport", dependencies: ["WhistleSystem"], path: "Tests/AudioTestSupport"),
        .target(
            name: "ProgramTestSupport", dependencies: ["AudioTestSupport", "CSQLite", "WhistleCore"],
            path: "Tests/ProgramTestSupport"),
        .testTarget(name: "WhistleAudioTests", dependencies: ["WhistleAudio", "AudioTestSupport"]),
        .testTarget(name: "WhistleCLITests", dependencies: ["ProgramTestSupport"]),
        .testTarget(name: "WhistleCoreTests", dependencies: ["ProgramTestSupport", "WhistleCore", "WhistleModel"]),
        .testTarget(name: "WhistleKitTests", dependencies: ["ProgramTestSupport", "WhistleKit"]),
        .testTarget(name: "WhistleMelodyTests", dependencies: ["CMelodySearch", "WhistleMelody"]),
        .testTarget(name: "WhistleNotationTests", dependencies: ["WhistleMelody", "WhistleNotation", "WhistleSystem"]),
        .testTarget(
            name: "WhistleSongsTests",
            dependencies: ["AudioTestSupport", "CSongSearch", "WhistleMelody", "WhistleSongs"]),
        .testTarget(name: "WhistleServerTests", dependencies: ["WhistleServer", "ProgramTestSupport"]),
    ]
)
