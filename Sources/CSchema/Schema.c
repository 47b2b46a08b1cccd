#include "CSchema.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char schema[] = {
#embed "../../schema.sql" suffix(,)
#embed "songs.sql" suffix(,)
#embed "engine.sql" suffix(, 0)
};

const char *whistle_schema(void) { return (const char *)schema; }
