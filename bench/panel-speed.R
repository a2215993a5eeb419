# Prints the CPU seconds of cv.glmnet's lasso in each outer fold and on all samples, and its held-out balanced error.
# Run by panel-speed.ts, which writes the folder.
suppressMessages(library(glmnet))
folder <- commandArgs(TRUE)[1]
job <- jsonlite::fromJSON(file.path(folder, "job.json"), simplifyMatrix = FALSE)
y <- job$y > 0
path <- file.path(folder, "values")
x <- matrix(readBin(path, "double", file.size(path) / 8), nrow = length(y))
set.seed(1)
fit <- function(rows) {
  weights <- ifelse(y[rows], 0.5 / mean(y[rows]), 0.5 / mean(!y[rows]))
  suppressWarnings(cv.glmnet(x[rows, ], y[rows], weights, family = "binomial", nfolds = 5, nlambda = 40))
}
wrong <- numeric(length(y))
seconds <- system.time({
  for (held in job$folds) {
    scores <- predict(fit(-(held + 1)), x[held + 1, , drop = FALSE], s = "lambda.min")
    wrong[held + 1] <- wrong[held + 1] + ((scores > 0) != y[held + 1])
  }
  fit(seq_along(y))
})
repeats <- length(unlist(job$folds)) / length(y)
cat(sum(seconds[1:2]), 50 * (mean(wrong[y]) + mean(wrong[!y])) / repeats)
