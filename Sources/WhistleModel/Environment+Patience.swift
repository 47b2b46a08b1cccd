import WhistleSystem

extension Environment {
    /// How long to wait for a file that is locked or a server that is busy, if the person has said.
    package var lockTimeout: Duration? {
        self["WHISTLE_LOCK_TIMEOUT"].flatMap(Double.init).flatMap { (0...86_400).contains($0) ? .seconds($0) : nil }
    }
}
