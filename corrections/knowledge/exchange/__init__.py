"""Facts on their way in from files and requests, and out as ClaimReview."""
