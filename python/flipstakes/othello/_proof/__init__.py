"""The solve of one very hard position: logged in a checkpoint, and spread over workers."""
