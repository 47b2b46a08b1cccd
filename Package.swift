// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
    name: "whistle",
    targets: [
        .target(name: "WhistleMelody"),
    ]
)
