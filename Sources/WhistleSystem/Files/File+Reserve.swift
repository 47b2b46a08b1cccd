import CSystem

extension File {
    /// Sets `size` bytes of the disk under `folder` aside, in a file without a name, for as long as that lives.
    ///
    /// Nil if the disk has no such room, or no such files.
    package static func reserving(_ size: Int, in folder: FilePath) -> File? {
        let descriptor: Int32 = whistle_open_unnamed(folder.cString)
        guard descriptor >= 0 else { return nil }
        let file: File = File(owning: descriptor, name: "reserved space")
        return (try? file.write([UInt8](repeating: 1, count: size))).map { file }
    }
}
