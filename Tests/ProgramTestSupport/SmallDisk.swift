import AudioTestSupport
import WhistleSystem

/// A real file system of a few megabytes, which only the programs of `sandbox` see. It ends with the last reference.
package final class SmallDisk: Sendable {
    /// Whether this machine lets a process have mounts of its own.
    package static let isAvailable =
        (try? Programs.run("unshare", ["-Urm", "mount", "-t", "tmpfs", "-", "/tmp"])) != nil

    /// Its store is on the disk.
    package let sandbox: Sandbox
    private let holder: RunningProgram

    package init(megabytes: Int) throws {
        var sandbox = try Sandbox().using(store: "disk/whistle.db")
        var launcher = sandbox
        launcher.launcher = ["unshare", "-Urm", "sh", "-c"]
        let holder = try launcher.start([
            "mkdir disk && mount -t tmpfs -o size=\(megabytes)m - disk && echo $$ && exec sleep 3600"
        ])
        try waitUntil("the disk is mounted") { holder.output.hasSuffix("\n") || !holder.isRunning }
        guard holder.isRunning else { throw Unexpected("no disk: \(holder.errors)") }
        let entry = ["nsenter", "-t", String(holder.output.dropLast()), "-U", "-m", "--preserve-credentials", "-w"]
        sandbox.launcher = entry + sandbox.launcher
        self.sandbox = sandbox
        self.holder = holder
    }

    package var freeKilobytes: Int {
        get throws { Int(try shell("df -k --output=avail disk | tail -n 1").filter(\.isNumber)) ?? -1 }
    }

    /// Has another file take all of the free space but this.
    package func leave(kilobytes: Int) throws {
        try shell("head -c \(freeKilobytes - kilobytes)K /dev/zero >> disk/filler")
    }

    /// Runs a script in the sandbox's folder, in which the disk is `disk`, and returns its output.
    @discardableResult
    package func shell(_ script: String) throws -> String {
        var inside = sandbox
        inside.launcher = sandbox.launcher.dropLast() + ["sh", "-c"]
        return try inside.run(script).succeeded().output
    }
}
