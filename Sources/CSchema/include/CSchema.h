#pragma once

/// The text of schema.sql.
const char *_Nonnull whistle_schema(void);
