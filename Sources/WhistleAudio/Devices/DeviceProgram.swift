import WhistleSystem

/// A choice of programs that reach the sound card, in order of preference. The raw value is the program's name.
protocol DeviceProgram: CaseIterable, RawRepresentable<String> {
    /// The environment variable that names one of them to use alone.
    static var variable: String { get }
}

extension DeviceProgram {
    /// Those that may be used, and where they are.
    static func installed(_ helpers: Helpers) -> [(kind: Self, path: FilePath)] {
        let chosen: String? = helpers.environment[variable]
        return allCases.filter { chosen == nil || chosen == $0.rawValue }
            .compactMap { kind in helpers.environment.program(kind.rawValue).map { (kind, $0) } }
    }

    /// What to tell a person when none worked, given why each that was tried failed.
    static func explain(_ failures: [String], _ helpers: Helpers) -> [String] {
        guard failures.isEmpty else { return failures }
        let names: String = allCases.map(\.rawValue).joined(separator: ", ")
        guard let chosen = helpers.environment[variable] else {
            return ["none of \(names) is installed; sudo apt install pulseaudio-utils"]
        }
        let fault: String = Self(rawValue: chosen) == nil ? "not one of \(names)" : "not installed"
        return ["\(variable) names \(chosen), which is \(fault)"]
    }

    /// The options that make pw-record or pw-play use bare 16-bit samples on a standard stream.
    static func pipeWireOptions(_ program: FilePath, _ format: StreamFormat, _ helpers: Helpers) throws -> [String] {
        // Newer versions need `--raw`, and older ones reject it.
        let process = try HelperProcess(program, arguments: ["--help"], helpers: helpers)
        process.timeout = helpers.startTimeout
        return try (process.readWords().contains("--raw") ? ["--raw"] : [])
            + ["--rate", "\(format.sampleRate)", "--channels", "\(format.channels)", "--format", "s16"]
    }
}
