import WhistleModel

extension Database {
    /// Adds the device, which hears of what happens from now on, or gives a known one its new keys and link.
    package func insert(_ device: PushDevice, tokenHash: [UInt8]) throws {
        try execute(
            """
            INSERT INTO push_device (id, endpoint, token_hash, public_key, secret, created, last_notification_id)
            VALUES (\(device.id), \(device.endpoint), \(tokenHash), \(device.publicKey), \(device.secret),
                \(Timestamp.now), (SELECT ifnull(max(id), 0) FROM notification))
            ON CONFLICT DO UPDATE SET token_hash = excluded.token_hash, public_key = excluded.public_key,
                secret = excluded.secret, created = excluded.created
            """)
    }

    package func deletePushDevice(_ id: [UInt8]) throws { try execute("DELETE FROM push_device WHERE id = \(id)") }

    package func pushDevice(_ id: [UInt8]) throws -> PushDevice? { try pushDevices(where: "d.id = \(id)").first }

    /// The newest first.
    package func pushDevices(of person: PersonName) throws -> [PushDevice] {
        try pushDevices(where: "p.key = \(person.key) ORDER BY d.created DESC")
    }

    /// Those whose person has a notification that was not pushed to them.
    package func pushDevicesWithNews() throws -> [PushDevice] {
        try pushDevices(
            where: """
                EXISTS (
                    SELECT 1 FROM notification n INDEXED BY notification_by_person
                    WHERE n.person_id = p.id AND n.id > d.last_notification_id)
                """)
    }

    /// Nil if the device is gone, or has passed to someone else.
    package func lastNotice(pushedTo device: PushDevice) throws -> Notice.ID? {
        try value(
            """
            SELECT last_notification_id FROM push_device d JOIN invitation i USING (token_hash)
            WHERE d.id = \(device.id) AND i.person_id = \(SQL.id(of: device.person))
            """)
    }

    package func setLastNotice(_ id: Notice.ID, pushedTo device: PushDevice) throws {
        try execute("UPDATE push_device SET last_notification_id = \(id) WHERE id = \(device.id)")
    }

    private func pushDevices(where condition: SQL) throws -> [PushDevice] {
        try rows(
            """
            SELECT p.name, d.endpoint, d.public_key, d.secret, i.host, i.limited
            FROM push_device d CROSS JOIN invitation i USING (token_hash) CROSS JOIN person p ON p.id = i.person_id
            WHERE \(condition)
            """
        ) { row in
            let person = PersonName(stored: row[0], isHost: row[4], isLimited: row[5])
            return PushDevice(person: person, endpoint: row[1], publicKey: row[2], secret: row[3])
        }
    }
}
