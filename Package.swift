// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
    name: "whistle",
    targets: [
        .systemLibrary(name: "CSndfile", providers: [.apt(["libsndfile1-dev"])]),
        .target(name: "CSystem"),
        .target(name: "WhistleSystem", dependencies: ["CSystem"]),
        .target(name: "WhistleAudio", dependencies: ["CSndfile", "WhistleSystem"]),
        .target(name: "WhistleMelody"),
        .target(name: "AudioTestSupport", dependencies: ["WhistleSystem"], path: "Tests/AudioTestSupport"),
        .testTarget(name: "WhistleAudioTests", dependencies: ["WhistleAudio", "AudioTestSupport"]),
    ]
)
