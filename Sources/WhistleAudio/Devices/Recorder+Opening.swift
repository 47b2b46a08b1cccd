import WhistleSystem

extension Recorder {
    /// A recorder that ran and gave no sound.
    struct Refusal: Error, CustomStringConvertible {
        let description: String
    }

    /// Starts each installed recorder in turn, until one delivers sound.
    static func openFirst(device: String?, helpers: Helpers) throws(AudioError) -> Microphone {
        var failures: [String] = []
        for (recorder, program) in installed(helpers) {
            do {
                return try recorder.open(program, device: device, helpers: helpers)
            } catch AudioError.helperStalled {
                // Under PipeWire, that is all that a device which does not exist leads to.
                let source: String = device.map { " from \"\($0)\"" } ?? ""
                failures.append("\(recorder.rawValue): it gave no sound\(source) and was stopped")
            } catch {
                failures.append("\(recorder.rawValue): \(error)")
            }
        }
        throw .noMicrophone(explain(failures, helpers))
    }

    private func open(_ program: FilePath, device: String?, helpers: Helpers) throws -> Microphone {
        var first: Refusal?
        for arguments in try commandLines(program, device: device, helpers: helpers) {
            do {
                return try Microphone(HelperProcess(program, arguments: arguments, helpers: helpers), helpers: helpers)
            } catch let refusal as Refusal {
                first = first ?? refusal
            }
        }
        throw first ?? Refusal(description: "it cannot take that device name")
    }
}
