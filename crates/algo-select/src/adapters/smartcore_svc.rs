//! The adapter for smartcore's support vector classifier.

use std::sync::mpsc::{self, Sender};
use std::thread;

use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::svm::svc::{MultiClassSVC, SVCParameters};

use super::adapter::{Adapter, Estimator, catch_panic, wrap_error};
use super::smartcore::create_matrix;
use crate::Error;

type Params = SVCParameters<f64, usize, DenseMatrix<f64>, Vec<usize>>;
/// The rows to predict, and the channel for their classes.
type Request = (DenseMatrix<f64>, Sender<Result<Vec<f64>, Error>>);

/// A fitted `MultiClassSVC`, from [`from_smartcore_svc`]. It cannot be saved.
///
/// smartcore's type borrows its parameters and is not `Send`, so it lives on a worker thread, which
/// ends when the last clone of this handle is dropped.
#[derive(Clone, Debug)]
pub struct SmartcoreSvc(Sender<Request>);

/// Makes a classifier of smartcore's `MultiClassSVC`, for two classes or more. Its parameters are
/// neither `Clone` nor `Send`, so `create_params` makes them for each fit.
pub fn from_smartcore_svc(
    create_params: impl Fn() -> Params + Clone + Send + Sync + 'static,
) -> Adapter<usize, SmartcoreSvc> {
    Adapter::new(move |rows, classes: &[usize]| {
        let (matrix, classes) = (create_matrix(rows)?, classes.to_vec());
        let create_params = create_params.clone();
        let (request_sender, requests) = mpsc::channel::<Request>();
        let (fit_sender, fit_receiver) = mpsc::channel();
        // A failed `send` means that the receiver no longer needs the result.
        let serve_requests = move || {
            let params = create_params();
            match catch_panic(|| MultiClassSVC::fit(&matrix, &classes, &params).map_err(wrap_error))
            {
                Err(error) => _ = fit_sender.send(Err(error)),
                Ok(model) => {
                    _ = fit_sender.send(Ok(()));
                    for (matrix, response) in requests {
                        _ = response
                            .send(catch_panic(|| model.predict(&matrix).map_err(wrap_error)));
                    }
                }
            }
        };
        thread::Builder::new().spawn(serve_requests).map_err(wrap_error)?;
        fit_receiver.recv().map_err(wrap_error)?.map(|()| SmartcoreSvc(request_sender))
    })
}

impl Estimator<usize> for SmartcoreSvc {
    #[inline]
    fn predict_rows(&self, rows: &[Vec<f64>]) -> Result<Vec<usize>, Error> {
        let (sender, receiver) = mpsc::channel();
        self.0.send((create_matrix(rows)?, sender)).map_err(wrap_error)?;
        let classes = receiver.recv().map_err(wrap_error)??;
        Ok(classes.into_iter().map(|class| class as usize).collect())
    }
}
