#if Server
    import AudioTestSupport
    import ProgramTestSupport
    import Testing
    import WhistleModel

    @Suite(.enabled(if: SmallDisk.isAvailable, "needs a mount namespace, which `unshare -Urm` does not get here"))
    struct ServedDiskTests {
        private func silence(megabytes: Int) -> [UInt8] {
            var wav = TestSite.memo.prefix(44) + [UInt8](repeating: 0, count: megabytes << 20)
            wav.replaceSubrange(4..<8, with: withUnsafeBytes(of: UInt32(wav.count - 8).littleEndian, Array.init))
            wav.replaceSubrange(40..<44, with: withUnsafeBytes(of: UInt32(wav.count - 44).littleEndian, Array.init))
            return Array(wav)
        }

        @Test func aRefusedUploadGivesItsSpaceBackAndDeletingMakesRoom() throws {
            let disk = try SmallDisk(megabytes: 24)
            let (server, address) = try disk.sandbox.serve()
            let alice = try Client(address: address).bearing(disk.sandbox.invite("alice"))
            let before = try disk.freeKilobytes
            #expect(try alice("POST /api/whistles", bytes: silence(megabytes: 26)).status == 507)
            #expect(try disk.freeKilobytes >= before - 64)
            let id = try alice("POST /api/whistles", bytes: silence(megabytes: 12)).json["id"].int
            try disk.leave(kilobytes: 1_000)
            #expect(try alice("DELETE /api/whistles/\(id)").status == 200)
            #expect(try disk.freeKilobytes > 12_000 && server.isRunning)
        }
    }
#endif
