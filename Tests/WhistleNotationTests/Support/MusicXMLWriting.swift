/// A quarter note in the octave above middle C.
func note(_ step: Character, _ more: String = "") -> String {
    "<note><pitch><step>\(step)</step><octave>4</octave></pitch><duration>1</duration>\(more)</note>"
}

func run(_ steps: String, _ more: String = "") -> String {
    steps.map { note($0, more) }.joined()
}

/// A score of parts, each given as the contents of its measures.
func musicXML(_ parts: [[String]], head: String = "") -> String {
    let body = parts.enumerated().map { index, measures in
        "<part id=\"P\(index)\">" + measures.map { "<measure>\($0)</measure>\n" }.joined() + "</part>"
    }
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN" "partwise.dtd">
        <score-partwise>\(head)\(body.joined())</score-partwise>
        """
}
