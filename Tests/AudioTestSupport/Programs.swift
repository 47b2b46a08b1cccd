import Foundation
import WhistleSystem

/// Finds and runs the programs that tests lean on.
public enum Programs {
    /// A program that is missing or did not succeed.
    public struct Failure: Error, CustomStringConvertible {
        /// The program, and what it printed.
        public let description: String
    }

    /// Where `PATH` finds the program.
    public static func path(of name: String) -> String? { Environment.current.program(name)?.description }

    /// Whether the program is there. Ubuntu's browser may be a mere stub for a snap, so that one has to run too.
    public static func isInstalled(_ name: String) -> Bool {
        name.hasPrefix("chrom") ? (try? run(name, ["--version"])) != nil : path(of: name) != nil
    }

    /// Runs a program to its end with `environment` added, and returns its standard output.
    @discardableResult
    public static func run(_ name: String, _ arguments: [String], environment: [String: String] = [:]) throws -> [UInt8]
    {
        let output = try File.scratch()
        let errors = try File.scratch()
        let exit = try start(name, arguments, environment: environment, output: output, errors: errors).wait()
        guard exit.isSuccess else {
            let message = String(decoding: try errors.read(4_096, at: 0), as: UTF8.self)
            throw Failure(description: "\(name) \(arguments.joined(separator: " ")): \(message)")
        }
        return try output.read(output.status().size, at: 0)
    }

    /// Runs ffmpeg quietly, and returns its standard output.
    @discardableResult
    public static func ffmpeg(_ arguments: [String]) throws -> [UInt8] {
        try run("ffmpeg", ["-nostdin", "-loglevel", "error", "-y"] + arguments)
    }

    static func start(
        _ name: String, _ arguments: [String], environment: [String: String], output: File? = nil, errors: File? = nil
    ) throws -> ChildProcess {
        guard let program = Environment.current.program(name) else {
            throw Failure(description: "\(name) is not installed")
        }
        var variables = Environment.current
        for (name, value) in environment { variables[name] = value }
        return try ChildProcess(program, arguments: arguments, environment: variables, output: output, errors: errors)
    }
}

extension ChildProcess {
    /// Waits until a server that writes its messages to `log` is ready.
    func wait(log: File, until isReady: () throws -> Bool) throws {
        let deadline = ContinuousClock.now + .seconds(60)
        while try !isReady() {
            guard wait(timeout: .milliseconds(10)) == nil, .now < deadline else {
                let message = String(decoding: try log.read(4_096, at: 0), as: UTF8.self)
                throw Programs.Failure(description: "a server did not start: \(message)")
            }
        }
    }
}
