# Prints the CPU seconds of cv.glmnet's lasso in each outer fold and on all samples, and its held-out balanced error
# or concordance. Run by panel-speed.ts, which writes the folder.
suppressMessages(library(glmnet))
folder <- commandArgs(TRUE)[1]
job <- jsonlite::fromJSON(file.path(folder, "job.json"), simplifyMatrix = FALSE)
y <- job$y > 0
followed <- if (!is.null(job$times)) survival::Surv(job$times, y)
path <- file.path(folder, "values")
x <- matrix(readBin(path, "double", file.size(path) / 8), nrow = length(y))
set.seed(1)
fit <- function(rows) {
  weights <- ifelse(y[rows], 0.5 / mean(y[rows]), 0.5 / mean(!y[rows]))
  suppressWarnings(
    if (is.null(followed)) cv.glmnet(x[rows, ], y[rows], weights, family = "binomial", nfolds = 5, nlambda = 40)
    # The small penalties are slow and never chosen, so the path stops early.
    else cv.glmnet(x[rows, ], followed[rows], family = "cox", nfolds = 5, nlambda = 25, lambda.min.ratio = 0.25)
  )
}
seconds <- system.time({
  scores <- lapply(job$folds, function(held) predict(fit(-(held + 1)), x[held + 1, , drop = FALSE], s = "lambda.min"))
  fit(seq_along(y))
})
held <- unlist(job$folds) + 1
score <- unlist(scores)
figure <- if (is.null(followed)) {
  50 * (mean(score[y[held]] <= 0) + mean(score[!y[held]] > 0))
} else {
  strata <- survival::strata
  fold <- rep(seq_along(job$folds), lengths(job$folds))
  100 * survival::concordance(followed[held] ~ score + strata(fold), reverse = TRUE)$concordance
}
cat(sum(seconds[1:2]), figure)
