import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.TaskContext;

/** Serves local files as faulty:/path, with the fault that each one's name starts with. */
public class FaultyFileSystem extends RawLocalFileSystem {
    private static final Map<String, Integer> firstStages = new ConcurrentHashMap<>();

    @Override
    public URI getUri() {
        return URI.create("faulty:///");
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        String name = path.getName();
        int stage = TaskContext.get().stageId();
        Integer firstStage = firstStages.putIfAbsent(name, stage);
        if (name.startsWith("timeout") && firstStage == null) {
            throw new IOException("timed out");
        }
        if (name.startsWith("sound") && firstStages.get(name) != stage) {
            throw new IOException("a file that has its record was read again");
        }
        // For a whole stage, so that no retry of a task finds the file by chance.
        boolean hidden = name.startsWith("hidden") && firstStages.get(name) == stage;
        if (hidden || name.startsWith("gone")) {
            throw new FileNotFoundException(name);
        }
        return super.open(path, bufferSize);
    }
}
