import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

extension FileMember {
    package func requireLibrary() throws { _ = try Songbook(of: self) }

    package func identify(_ input: AudioInput, _ request: IdentifyRequest, sending: (Progress) -> Void) throws
        -> Identified
    {
        let songbook: Background<Songbook> = Background { try Songbook(of: self) }
        let melody: Melody? = try WhistleError.about("read \(input.name)") {
            try file.melodies.melody(in: input.file, request.listening)
        }
        return try identify(melody, from: nil, in: songbook.value(), limit: request.limit, suggests: false)
    }

    package func identify(_ id: Whistle.ID, _ request: IdentifyRequest, suggests: Bool) throws -> Identified {
        let songbook: Background<Songbook> = Background { try Songbook(of: self) }
        let melody: Melody? = try melody(of: id, request.listening)
        return try identify(melody, from: id, in: songbook.value(), limit: request.limit, suggests: suggests)
    }

    package func identifyUnsolved(
        _ request: IdentifyRequest, suggests: Bool,
        report: (Whistle.ID, Result<Identified, WhistleError>) throws -> Void
    ) throws {
        let songbook = try Songbook(of: self)
        try forEachBatch(of: .unsolved, after: nil) { whistles in
            try Pipeline.run(whistles.map(\.id)) { id in
                (id, Result { try melody(of: id, request.listening) }.mapError(WhistleError.init))
            } consume: { batch in
                for (id, heard) in batch {
                    switch heard {
                    case .success(nil): try report(id, .failure(.noMelodyHeard))
                    case .failure(let error): try report(id, .failure(error))
                    case .success(let melody):
                        try report(
                            id,
                            .success(identify(melody, from: id, in: songbook, limit: request.limit, suggests: suggests))
                        )
                    }
                }
            }
        }
    }

    package func timeline(of input: AudioInput, limit: Int, sending: (Progress) -> Void) throws -> Timeline {
        let songbook = try Songbook(of: self)
        let melody: Melody? = try WhistleError.about("read \(input.name)") {
            try file.melodies.wholeMelody(in: input.file)
        }
        guard let melody else { throw WhistleError.noMelodyHeard }
        return try songbook.timeline(of: melody, from: nil, limit: limit)
    }

    package func timeline(of id: Whistle.ID, limit: Int) throws -> Timeline {
        let melody: Melody? = try WhistleError.about("read whistle \(id)") {
            try file.melodies.wholeMelody(of: audio(of: id).id)
        }
        guard let melody else { throw WhistleError.noMelodyHeard }
        return try Songbook(of: self).timeline(of: melody, from: id, limit: limit)
    }

    package func curve(of id: Whistle.ID) throws -> PitchCurve {
        PitchCurve(try melody(of: id, .opening))
    }

    private func melody(of id: Whistle.ID, _ listening: Listening) throws -> Melody? {
        try WhistleError.about("read whistle \(id)") { try file.melodies.melody(of: audio(of: id).id, listening) }
    }

    private func identify(
        _ heard: Melody?, from id: Whistle.ID?, in songbook: @autoclosure () throws -> Songbook, limit: Int,
        suggests: Bool
    ) throws -> Identified {
        guard let melody = heard else { throw WhistleError.noMelodyHeard }
        var identified = Identified(
            identification: try songbook().opinion(on: melody, from: id, limit: limit).identification,
            curve: PitchCurve(melody))
        if suggests, let id, let answer = identified.identification.answer {
            identified.suggestion = try suggest(answer, on: id)
        }
        return identified
    }
}
