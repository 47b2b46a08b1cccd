import AudioTestSupport
import WhistleSystem

extension Sandbox {
    private static let records = (0..<3).map { Band($0).recording().wav }

    /// Writes the record of band 0, 1 or 2, and returns its path.
    @discardableResult
    package func song(_ number: Int, at name: String) throws -> String {
        try FileSystem.createFolder(FilePath(folder[name]).parent)
        return try folder.write(Self.records[number], to: name)
    }

    /// Fills the folder `music` with songs 1 to 3, by bands 0 to 2, and learns it.
    package func addMusic() throws {
        for (number, name) in ["Ann - Dawn", "Bo - Noon", "Cy - Dusk"].enumerated() {
            try song(number, at: "music/\(name).wav")
        }
        try json("songs", "add", "music")
    }

    /// Writes a hum of a band's tune, from ten seconds into its record, and returns its path.
    package func hum(of number: Int) throws -> String {
        try folder.write(Band(number).hum(from: 10).wav, to: "hum-\(number).wav")
    }
}
