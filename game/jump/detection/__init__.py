"""Finding other ships, by scans and by their trails."""
