#include "CSchema.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char schema[] = {
#embed "../../schema.sql" suffix(, 0)
};

const char *whistle_schema(void) { return (const char *)schema; }

static const unsigned char starter_book[] = {
#embed "starter.abc" suffix(, 0)
};

const char *whistle_starter_book(void) { return (const char *)starter_book; }
