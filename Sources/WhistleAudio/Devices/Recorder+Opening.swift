import WhistleSystem

extension Recorder {
    /// A recorder that ran and gave no sound.
    struct Failure: Error, CustomStringConvertible {
        let description: String
    }

    /// Starts each installed recorder in turn, until one delivers sound.
    static func openFirst(device: String?, helpers: Helpers) throws(AudioError) -> Microphone {
        var failures: [String] = []
        for (recorder, program) in installed(helpers) {
            do {
                return try recorder.open(program, device: device, helpers: helpers)
            } catch AudioError.helperStalled {
                let source: String = device.map { " from \"\($0)\"" } ?? ""
                failures.append("\(recorder.rawValue): it gave no sound\(source) and was stopped")
            } catch {
                failures.append("\(recorder.rawValue): \(error)")
            }
        }
        throw .noMicrophone(explain(failures, helpers))
    }

    private func open(_ program: FilePath, device: String?, helpers: Helpers) throws -> Microphone {
        if self == .pipeWire, let device, Self.pipeWireLacks(device, helpers) {
            throw Failure(description: "there is no device \"\(device)\"")
        }
        var first: Failure?
        for arguments in try commandLines(program, device: device, helpers: helpers) {
            do {
                return try Microphone(HelperProcess(program, arguments: arguments, helpers: helpers), helpers: helpers)
            } catch let failure as Failure {
                first = first ?? failure
            }
        }
        throw first ?? Failure(description: "it cannot take that device name")
    }

    /// pw-record would wait for such a device without a word. False where PipeWire cannot be asked.
    private static func pipeWireLacks(_ device: String, _ helpers: Helpers) -> Bool {
        // To pw-record, "auto" is the default microphone.
        guard device != "auto", let program = helpers.environment.program("pw-cli"),
            let process = try? HelperProcess(program, arguments: ["ls", "Node"], helpers: helpers)
        else { return false }
        process.timeout = helpers.startTimeout
        guard let words = try? process.readWords(), !words.isEmpty else { return false }
        // A device goes by its name or by a number, and each stands in quotes.
        return !words.joined(separator: " ").split(separator: "\"").contains(device[...])
    }
}
