import Foundation
import WhistleModel
import WhistleSystem

/// Something that a test relied on did not happen.
package struct Unexpected: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// Waits until `condition` holds. The limit only keeps a broken test from hanging; it measures nothing.
package func waitUntil(_ what: @autoclosure () -> String, _ condition: () throws -> Bool) throws {
    let deadline = ContinuousClock.now + .seconds(120)
    while try !condition() {
        guard .now < deadline else { throw Unexpected("gave up waiting until \(what())") }
        Threads.sleep(for: .milliseconds(10))
    }
}

/// A program that has been started. It is killed when the last reference to it goes.
package final class RunningProgram: Sendable {
    package let process: ChildProcess
    private let command: [String]
    private let outputFile: File
    private let errorFile: File

    init(_ command: [String], variables: [String: String], input: File?, output: File?) throws {
        self.command = command
        (outputFile, errorFile) = (try File.scratch(), try File.scratch())
        process = try ChildProcess(
            FilePath(command[0]), arguments: Array(command.dropFirst()), environment: Environment(variables),
            input: input,
            output: output ?? outputFile, errors: errorFile)
    }

    /// What it has printed so far.
    package var output: String { String(decoding: Self.contents(of: outputFile), as: UTF8.self) }
    package var errors: String { String(decoding: Self.contents(of: errorFile), as: UTF8.self) }

    package var isRunning: Bool { process.wait(timeout: .zero) == nil }

    /// Waits for its end. One that a signal killed has the signal's number, negated, as its code.
    @discardableResult
    package func finish() throws -> Outcome {
        guard let exit = process.wait(timeout: .seconds(300)) else { throw Unexpected("\(command) hangs: \(errors)") }
        let code =
            switch exit {
            case .code(let code): code
            case .signal(let signal): -signal
            }
        return Outcome(command: command, code: code, bytes: Self.contents(of: outputFile), errors: errors)
    }

    private static func contents(of file: File) -> [UInt8] { (try? file.read(file.status().size, at: 0)) ?? [] }
}

/// How a run of the program ended.
package struct Outcome: Sendable {
    let command: [String]
    package let code: Int32
    package let bytes: [UInt8]
    package let errors: String

    package var output: String { String(decoding: bytes, as: UTF8.self) }
    package var lines: [String] { output.split(separator: "\n").map(String.init) }
    package var json: JSON { get throws { try JSON(parsing: bytes) } }

    @discardableResult
    package func succeeded() throws -> Outcome {
        guard code == 0 else {
            throw Unexpected("\(command.dropFirst(3)) ended with \(code): \(errors)\(output.prefix(2000))")
        }
        return self
    }
}
