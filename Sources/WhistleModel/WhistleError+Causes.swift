import WhistleAudio
import WhistleCore
import WhistleSystem

extension WhistleError {
    /// Any failure from below, as a person should hear of it.
    package init(_ error: any Error) {
        switch error {
        case let error as WhistleError: self = error
        case let error as AudioError: self.init(audio: error)
        case let error as SystemError where error.isOutOfSpace:
            self.init(.diskFull, error.description, remedy: "Free some space and try again.")
        default: self.init(.system, String(describing: error))
        }
    }

    private init(audio error: AudioError) {
        switch error {
        case .tooLong: self = Limits.recordingTooLong
        case .tooManySamples: self.init(.tooLarge, error.description)
        case .empty, .notAudio, .damaged, .partOutOfRange: self.init(.badFile, error.description)
        case .needsFFmpeg: self.init(.missingTool, error.description)
        case .noMicrophone:
            self.init(.missingTool, error.description, remedy: .recordFromFile)
        case .noPlayer:
            self.init(.missingTool, error.description, remedy: .exportInsteadOfPlaying)
        case .helperStalled, .cannotEncode: self.init(.system, error.description)
        }
    }

    /// Runs `body`, and turns whatever it throws into a `WhistleError`.
    package static func wrapping<Result>(_ body: () throws -> Result) throws(WhistleError) -> Result {
        do { return try body() } catch { throw WhistleError(error) }
    }

    /// Runs `body`, and says what an audio error of it was about: `cannot read memo.m4a: it is not audio`.
    package static func about<Result>(_ action: @autoclosure () -> String, _ body: () throws -> Result) throws -> Result
    {
        do {
            return try body()
        } catch let error as AudioError {
            let cause: WhistleError = WhistleError(audio: error)
            throw cause.saying("cannot \(action()): \(cause.message)")
        }
    }
}
