import Synchronization
import WhistleSystem

/// The sounds that were converted last, in files without names. It knows nothing of who may hear them.
final class AudioCache: Sendable {
    /// Those who want a sound that is being converted wait for it here, so it is converted once.
    private final class Slot: Sendable {
        let file: Mutex<File?> = Mutex(nil)
        let size: Atomic<Int> = Atomic(0)
    }

    private let limits: ServerLimits
    /// The most recently used comes last.
    private let slots: Mutex<[(key: String, slot: Slot)]> = Mutex([])

    init(limits: ServerLimits) { self.limits = limits }

    /// The file for `key`, which `fill` writes if there is none. It stays readable after the cache has dropped it.
    func file(for key: String, fill: (File) throws -> Void) throws -> File {
        let slot: Slot = slots.withLock { slots in
            let slot: Slot = slots.firstIndex { $0.key == key }.map { slots.remove(at: $0).slot } ?? Slot()
            slots.append((key, slot))
            return slot
        }
        defer { trim() }
        return try slot.file.withLock { cached in
            if let cached { return cached }
            let file: File = try File.scratch()
            try fill(file)
            slot.size.store(try file.status().size, ordering: .relaxed)
            cached = file
            return file
        }
    }

    private func trim() {
        slots.withLock { slots in
            while slots.count > limits.cachedFiles
                || slots.reduce(0, { $0 + $1.slot.size.load(ordering: .relaxed) }) > limits.cachedBytes
            {
                slots.removeFirst()
            }
        }
    }
}
