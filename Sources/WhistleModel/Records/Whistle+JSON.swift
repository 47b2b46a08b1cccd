import WhistleCore

extension Whistle {
    /// Writes the shape that `whistle list --json` prints.
    public func encode(to encoder: any Encoder) throws { try encode(Field.allCases, to: encoder) }

    /// Its JSON with only these keys.
    package func selecting(_ fields: [Field]) -> some Encodable { Fields(whistle: self, fields: fields) }

    /// A field as plain text; nil where JSON has null. A solution is its title.
    package subscript(field: Field) -> String? {
        switch field {
        case .id: id.description
        case .uid: uid
        case .genre: genre
        case .comments: comments
        case .author: author
        case .created: created.description
        case .recorded: recorded?.description
        case .duration: duration.rounded(places: 3).description
        case .sampleRate: sampleRate.description
        case .channels: channels.description
        case .source: source
        case .isPrivate: isPrivate.description
        case .version: version.description
        case .suggestionCount: suggestionCount.description
        case .solution: solution?.title
        }
    }

    private struct Fields: Encodable {
        let whistle: Whistle
        let fields: [Field]

        func encode(to encoder: any Encoder) throws { try whistle.encode(fields, to: encoder) }
    }

    /// Lists are long, so this gives the encoder strings and numbers, which it takes without a look at their type.
    private func encode(_ fields: [Field], to encoder: any Encoder) throws {
        var object: KeyedEncodingContainer<Field> = encoder.container(keyedBy: Field.self)
        for field in fields {
            switch field {
            case .id: try object.encode(id.rawValue, forKey: field)
            case .duration: try object.encode(duration.rounded(places: 3), forKey: field)
            case .sampleRate: try object.encode(sampleRate, forKey: field)
            case .channels: try object.encode(channels, forKey: field)
            case .isPrivate: try object.encode(isPrivate, forKey: field)
            case .version: try object.encode(version, forKey: field)
            case .suggestionCount: try object.encode(suggestionCount, forKey: field)
            case .solution: try object.encodeIfPresent(solution, forKey: field)
            default: try object.encodeIfPresent(self[field], forKey: field)
            }
        }
    }
}
