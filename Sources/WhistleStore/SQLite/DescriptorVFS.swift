import CSQLite
import WhistleSystem

/// Lets SQLite use a file that is open already, whose descriptor it is given as a name. By itself it needs a real name.
///
/// Locking, syncing and closing are left to the file's owner.
enum DescriptorVFS {
    private struct Handle {
        let base: sqlite3_file
        let descriptor: Int32
    }

    /// Registers it on first use.
    static let name: String = {
        let name: StaticString = "descriptor"
        var vfs: sqlite3_vfs = sqlite3_vfs_find("unix").pointee
        vfs.zName = UnsafeRawPointer(name.utf8Start).assumingMemoryBound(to: CChar.self)
        vfs.szOsFile = Int32(MemoryLayout<Handle>.stride)
        vfs.xFullPathname = { _, name, _, full in
            if let name { full?.update(from: name, count: String(cString: name).utf8.count + 1) }
            return SQLITE_OK
        }
        vfs.xAccess = { _, _, _, exists in
            exists?.pointee = 0
            return SQLITE_OK
        }
        vfs.xDelete = { _, _, _ in SQLITE_OK }
        vfs.xOpen = { _, name, file, _, _ in
            guard let descriptor = name.flatMap({ Int32(String(cString: $0)) }) else { return SQLITE_CANTOPEN }
            let handle = Handle(base: sqlite3_file(pMethods: DescriptorVFS.methods), descriptor: descriptor)
            UnsafeMutableRawPointer(file)?.storeBytes(of: handle, as: Handle.self)
            return SQLITE_OK
        }
        sqlite3_vfs_register(keptForGood(vfs), 0)
        return name.description
    }()

    /// `SQLITE_IOERR_SHORT_READ`, which Swift does not import.
    private static let shortRead: Int32 = SQLITE_IOERR | 2 << 8

    nonisolated(unsafe) private static let methods: UnsafeMutablePointer<sqlite3_io_methods> = {
        var methods = sqlite3_io_methods()
        methods.iVersion = 1
        methods.xRead = { handle, buffer, count, offset in
            DescriptorVFS.status(of: handle) { file in
                let bytes: [UInt8] = try file.read(Int(count), at: Int(offset))
                UnsafeMutableRawBufferPointer(start: buffer, count: Int(count))
                    .copyBytes(from: bytes + repeatElement(0, count: Int(count) - bytes.count))
                if bytes.count < count { throw EndOfFile() }
            }
        }
        methods.xWrite = { handle, buffer, count, offset in
            DescriptorVFS.status(of: handle) {
                try $0.write(Array(UnsafeRawBufferPointer(start: buffer, count: Int(count))), at: Int(offset))
            }
        }
        methods.xTruncate = { handle, size in DescriptorVFS.status(of: handle) { try $0.truncate(to: Int(size)) } }
        methods.xFileSize = { handle, size in
            DescriptorVFS.status(of: handle) { size?.pointee = Int64(try $0.status().size) }
        }
        methods.xClose = { _ in SQLITE_OK }
        methods.xSync = { _, _ in SQLITE_OK }
        methods.xLock = { _, _ in SQLITE_OK }
        methods.xUnlock = { _, _ in SQLITE_OK }
        methods.xFileControl = { _, _, _ in SQLITE_NOTFOUND }
        methods.xDeviceCharacteristics = { _ in 0 }
        return keptForGood(methods)
    }()

    private struct EndOfFile: Error {}

    private static func status(of handle: UnsafeRawPointer?, after body: (File) throws -> Void) -> Int32 {
        do {
            try body(File(borrowing: handle?.load(as: Handle.self).descriptor ?? -1, name: "a database"))
            return SQLITE_OK
        } catch let error as SystemError {
            return error.isOutOfSpace ? SQLITE_FULL : SQLITE_IOERR
        } catch {
            return shortRead
        }
    }

    private static func keptForGood<Value>(_ value: Value) -> UnsafeMutablePointer<Value> {
        let pointer: UnsafeMutablePointer<Value> = .allocate(capacity: 1)
        pointer.initialize(to: value)
        return pointer
    }
}
