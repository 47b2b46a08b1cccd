import WhistleModel
import WhistleStore
import WhistleSystem

/// The browsers that a server pushes notifications to, and how far each has got.
package struct PushDevices: Sendable {
    /// A browser that is reinstalled leaves its old subscription behind, so the oldest gives way.
    private static let mostPerPerson: Int = 10

    let store: Store

    /// The device lasts as long as the link with this token does.
    package func add(_ device: PushDevice, underToken token: String) throws {
        try store.write { database in
            let others: [PushDevice] = try database.pushDevices(of: device.person).filter { $0.id != device.id }
            for old in others.dropFirst(Self.mostPerPerson - 1) { try database.deletePushDevice(old.id) }
            try database.insert(device, tokenHash: SHA256.hash(token.utf8))
        }
    }

    package func remove(_ id: [UInt8]) throws { try store.write { try $0.deletePushDevice(id) } }

    package func device(_ id: [UInt8]) throws -> PushDevice? { try store.read { try $0.pushDevice(id) } }

    package func all(of person: PersonName) throws -> [PushDevice] { try store.read { try $0.pushDevices(of: person) } }

    package func withNews() throws -> [PushDevice] {
        try store.read { database in
            try database.pushDevicesWithNews().filter { try !news(for: $0, in: database).isEmpty }
        }
    }

    /// The notifications that have not been pushed to the device, oldest first; none once it is gone.
    package func news(for device: PushDevice) throws -> [Notice] { try store.read { try news(for: device, in: $0) } }

    package func markSent(through id: Notice.ID, to device: PushDevice) throws {
        try store.write { try $0.setLastNotice(id, pushedTo: device) }
    }

    /// The private key that push services know this store's server by. `make` is asked for one if there is none yet.
    package func serverKey(orElse make: () -> [UInt8]) throws -> [UInt8] {
        let stored: String =
            try store.read { try $0.setting(.pushKey) }
            ?? store.write { database in
                let key: String = try database.setting(.pushKey) ?? make().hex
                try database.set(.pushKey, to: key)
                return key
            }
        return [UInt8](hex: stored) ?? []
    }

    private func news(for device: PushDevice, in database: Database) throws -> [Notice] {
        guard let last = try database.lastNotice(pushedTo: device) else { return [] }
        return try database.notices(for: device.person, includingRead: true, after: last)
    }
}

extension StoreFile {
    package var pushDevices: PushDevices { PushDevices(store: store) }
}
