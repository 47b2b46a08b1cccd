extension StarterTunes {
    /// Themes from concert music, all published before 1903.
    static let classics: String = """
        X:32
        T:Ode to Joy
        M:4/4
        L:1/4
        Q:1/4=120
        K:D
        FF GA|AG FE|DD EF|F>E E2|FF GA|AG FE|DD EF|E>D D2|
        EE FD|E F/G/ FD|E F/G/ FE|DE A,2|FF GA|AG FE|DD EF|E>D D2|]

        X:33
        T:Für Elise
        M:3/8
        L:1/16
        Q:1/8=132
        K:Am
        e^d|e^deB=dc|A2 z CEA|B2 z E^GB|c2 z Ee^d|e^deB=dc|A2 z CEA|B2 z EcB|A2 z Bcd|
        e3 Gfe|d3 Fed|c3 Edc|B2 z Eez|zee' z2 ^d|e z2 ^de^d|e^deB=dc|A2 z CEA|B2 z E^GB|c2 z Ee^d|
        e^deB=dc|A2 z CEA|B2 z EcB|A4|]

        X:34
        T:Beethoven's Fifth Symphony
        M:2/4
        L:1/8
        Q:1/2=88
        K:Cm
        z GGG|E4-|E4|z FFF|D4-|D4-|D4|z GGG|E AAA|G eee|c4-|c GGG|D AAA|G fff|d4-|
        d ggf|e4|d ggf|e4|d ggf|e2 z2|c2 z2|g4|]

        X:35
        T:Brahms' Lullaby
        M:3/4
        L:1/8
        Q:1/4=88
        K:C
        EE|G3 E E2|G4 EG|c2 B3 A|A2 G2 DE|F2 D2 DE|F4 DF|BA G2 B2|c4 CC|
        c4 AF|G4 EC|F2 G2 A2|G4 CC|c4 AF|G4 EC|F2 E2 D2|C4|]

        X:36
        T:Eine kleine Nachtmusik
        M:4/4
        L:1/8
        Q:1/4=132
        K:G
        G2 zD G2 zD|GDGB d2 z2|c2 zA c2 zA|cAFA D2 z2|
        G z G3 BAG|GF F3 AcF|AG G3 BAG|GF F3 AcF|
        GG G/F/E/F/ GG B/A/G/A/|BB d/c/B/c/ d2 z2|]

        X:37
        T:Mozart's Symphony No. 40
        M:2/2
        L:1/8
        Q:1/2=100
        K:Gm
        ed|d2 ed d2 ed|d2 b2 z2 ba|g2 gf e2 ed|c2 c2 z2 dc|
        c2 dc c2 dc|c2 a2 z2 ag|^f2 fe d2 dc|B2 B2 z2|]

        X:38
        T:Turkish March (Rondo alla Turca)
        M:2/4
        L:1/16
        Q:1/4=116
        K:Am
        BA^GA|c2 z2 dcBc|e2 z2 fe^de|ba^ga baga|c'4 a2c'2|b2a2 g2a2|b2a2 g2a2|b2a2 g2^f2|e4|]

        X:39
        T:Minuet in G (Notebook for Anna Magdalena Bach)
        M:3/4
        L:1/8
        Q:1/4=126
        K:G
        |:d2 GABc|d2 G2 G2|e2 cdef|g2 G2 G2|c2 dcBA|B2 cBAG|1 F2 GABG|A6:|2 A2 BAGF|G6|]

        X:40
        T:Bridal Chorus (Here Comes the Bride)
        M:2/4
        L:1/8
        Q:1/4=72
        K:Bb
        F2 B>B|B4|F2 c>A|B4|F2 B>e|e2 d>c|B2 A>B|c4|
        F2 B>B|B4|F2 c>A|B4|F2 B>d|f2 d>B|G2 c>d|B4|]

        X:41
        T:In the Hall of the Mountain King
        M:4/4
        L:1/8
        Q:1/4=126
        K:Bm
        |:B,CDE FD F2|^EC E2 =E=C E2|B,CDE FDFB|AFDF A4:|

        X:42
        T:Morning Mood
        M:6/8
        L:1/8
        Q:3/8=56
        K:E
        BGF EFG|BGF EF/G/F/G/|BGB cGc|BGF E3|BGF EFG|BGF EF/G/F/G/|BGB cGc|d^B^A G3|]

        X:43
        T:William Tell Overture
        M:2/4
        L:1/16
        Q:1/4=144
        K:G
        DD|D2DD D2DD|G2A2 B2DD|D2DD G2BB|A2F2 D2DD|D2DD D2DD|G2A2 B2GB|d4- dcBA|G2B2 G2|]

        X:44
        T:The Blue Danube
        M:3/4
        L:1/4
        Q:1/4=168
        K:D
        D|D F A|A2 a|a z f|f z D|D F A|A2 a|a z g|g z C|C E B|B2 b|b z g|g z C|
        C E B|B2 b|b z f|f z D|D F A|d2 d'|d' z a|a z D|D F A|d2 d'|d' z b|b z E|
        E G B|B3-|B ^G A|f3-|f d F|F2 E|B2 A|D2|]

        X:45
        T:Can-Can (Galop infernal)
        M:2/4
        L:1/8
        Q:1/4=152
        K:C
        |:C4|DF ED|G2 G2|GA EF|D2 D2|DF ED|1 Cc BA|GF ED:|2 CG DE|C4|]

        X:46
        T:The Entertainer
        M:2/4
        L:1/16
        Q:1/4=76
        K:C
        D^D|Ec2E c2Ec-|c4- ccd^d|ecde- eBd2|c6 D^D|Ec2E c2Ec-|c6 AG|^FAce- edcA|d6 D^D|
        Ec2E c2Ec-|c4- ccd^d|ecde- eBd2|c6 cd|ecde- ecdc|ecde- ecdc|ecde- eBd2|c6|]

        X:47
        T:Largo from the New World Symphony
        M:4/4
        L:1/8
        Q:1/4=52
        K:C
        E>G G2 E>D C2|D>E G>E D4|E>G G2 E>D C2|DE D>C C4|
        A>c c2 BG A2|Ac BG A4|A>c c2 BG A2|Ac BG A4|]
        """
}
