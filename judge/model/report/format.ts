// This is apart from the report's schema, so that a run writes a report without taking the time to load the schema.
export const REPORT_FORMAT = 1;
