; Written by scripts/update-check-runtime from the C files beside it. Do not edit.
; sources: 7e948172d0f0efeb
%struct.anon.13 = type { i32, i32, i32, i64, i64, ptr }
%struct.Access = type { i64, i64, i64, i64, ptr }
%struct.Thread = type { i64, ptr, i64, i64, ptr, i64, i64, ptr, i64, i64, i64, i64, i64, i64, i64, %struct.Shadow, %struct.Shadow, %struct.Shadow, i64, i8, i64, i64, [512 x i64] }
%struct.Shadow = type { ptr, i64, i64 }
%struct.Derivation = type { i64, i64, i64, i64, ptr, i8, i64 }
%struct.Page = type { i64, i64, [4 x ptr] }
%struct.UnrankedMemRef = type { i64, ptr }
%struct.Loop = type { i64, i64, i64, i64, ptr, i64, i64, i64, ptr, i64, i64 }
%struct.anon = type { i64, i64, i64, [0 x i64] }
%struct.Hold = type { i32, i64, i64, %struct.Shadow, i64, i64, ptr }
%struct.Run = type { i64, i64, i64 }
%struct.Nest = type { ptr, ptr, i64 }
%struct.Fact = type { i8, [0 x i8] }
@.str = private unnamed_addr constant [6 x i8] c"frees\00", align 1
@.str.1 = private unnamed_addr constant [6 x i8] c"reads\00", align 1
@.str.2 = private unnamed_addr constant [7 x i8] c"writes\00", align 1
@.str.3 = private unnamed_addr constant [17 x i8] c"atomically reads\00", align 1
@.str.4 = private unnamed_addr constant [18 x i8] c"atomically writes\00", align 1
@.str.5 = private unnamed_addr constant [33 x i8] c"this %s address 0x%lx through it\00", align 1
@.str.1.2 = private unnamed_addr constant [58 x i8] c"cannot follow so many noalias and readonly values at once\00", align 1
@.str.2.1 = private unnamed_addr constant [46 x i8] c"has run for more iterations than it can count\00", align 1
@.str.3.9 = private unnamed_addr constant [33 x i8] c"this %s address 0x%lx through %s\00", align 1
@.str.4.11 = private unnamed_addr constant [14 x i8] c"another value\00", align 1
@.str.5.12 = private unnamed_addr constant [3 x i8] c"it\00", align 1
@.str.6 = private unnamed_addr constant [6 x i8] c"reads\00", align 1
@.str.7 = private unnamed_addr constant [7 x i8] c"writes\00", align 1
@.str.8 = private unnamed_addr constant [17 x i8] c"atomically reads\00", align 1
@.str.9 = private unnamed_addr constant [18 x i8] c"atomically writes\00", align 1
@.str.39 = private unnamed_addr constant [6 x i8] c"frees\00", align 1
@.str.1.16 = private unnamed_addr constant [46 x i8] c"has run for more iterations than it can count\00", align 1
@.str.2.31 = private unnamed_addr constant [6 x i8] c"reads\00", align 1
@.str.3.30 = private unnamed_addr constant [7 x i8] c"writes\00", align 1
@.str.4.28 = private unnamed_addr constant [17 x i8] c"atomically reads\00", align 1
@.str.5.29 = private unnamed_addr constant [18 x i8] c"atomically writes\00", align 1
@.str.6.26 = private unnamed_addr constant [31 x i8] c"iteration %ld %s address 0x%lx\00", align 1
@.str.7.27 = private unnamed_addr constant [46 x i8] c"an iteration from %ld to %ld %s address 0x%lx\00", align 1
@process = weak global %struct.anon.13 zeroinitializer, align 8
@.str.49 = private unnamed_addr constant [27 x i8] c"error: the fact checker %s\00", align 1
@.str.1.53 = private unnamed_addr constant [20 x i8] c"MD_CHECK_KEEP_GOING\00", align 1
@.str.2.57 = private unnamed_addr constant [43 x i8] c"%s: false: %s\0A%s%s%s%s%s%s%s%s%s: note: %s\00", align 1
@.str.3.54 = private unnamed_addr constant [1 x i8] zeroinitializer, align 1
@.str.4.55 = private unnamed_addr constant [9 x i8] c": note: \00", align 1
@.str.5.56 = private unnamed_addr constant [2 x i8] c"\0A\00", align 1
@.str.6.50 = private unnamed_addr constant [4 x i8] c"%s\0A\00", align 1
@.str.7.60 = private unnamed_addr constant [61 x i8] c"is out of memory, with %lu MiB in use; run a smaller input%s\00", align 1
@.str.8.59 = private unnamed_addr constant [28 x i8] c", or raise MD_CHECK_MAX_MIB\00", align 1
@.str.9.58 = private unnamed_addr constant [17 x i8] c"the value is %ld\00", align 1
@.str.10 = private unnamed_addr constant [18 x i8] c"the value is %.9g\00", align 1
@.str.11 = private unnamed_addr constant [21 x i8] c"the address is 0x%lx\00", align 1
@.str.12 = private unnamed_addr constant [33 x i8] c"cannot get a key for its threads\00", align 1
@.str.13 = private unnamed_addr constant [17 x i8] c"MD_CHECK_MAX_MIB\00", align 1
@.str.83 = private unnamed_addr constant [46 x i8] c"has run for more iterations than it can count\00", align 1
@.str.1.92 = private unnamed_addr constant [22 x i8] c"this %s address 0x%lx\00", align 1
@.str.2.97 = private unnamed_addr constant [6 x i8] c"reads\00", align 1
@.str.3.96 = private unnamed_addr constant [7 x i8] c"writes\00", align 1
@.str.4.94 = private unnamed_addr constant [17 x i8] c"atomically reads\00", align 1
@.str.5.95 = private unnamed_addr constant [18 x i8] c"atomically writes\00", align 1
define void @checkAccess(ptr %0, i64 %1, i64 %2, i64 %3, i64 %4, ptr %5) noinline {
  %7 = alloca %struct.Access, align 8
  %8 = icmp ne i64 %2, 0
  br i1 %8, label %9, label %38
9:
  store i64 %1, ptr %7, align 8
  %10 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 1
  store i64 %2, ptr %10, align 8
  %11 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 2
  store i64 %3, ptr %11, align 8
  %12 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 3
  store i64 %4, ptr %12, align 8
  %13 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 4
  store ptr %5, ptr %13, align 8
  %14 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %15 = load i64, ptr %14, align 8
  %16 = icmp ne i64 %15, 0
  %17 = and i64 %3, 1
  %18 = icmp ne i64 %17, 0
  %or.cond = select i1 %16, i1 %18, i1 false
  br i1 %or.cond, label %19, label %23
19:
  switch i64 %3, label %20 [
    i64 0, label %describeMode.exit
    i64 1, label %21
    i64 2, label %switch.edge
  ]
switch.edge:
  br label %describeMode.exit
20:
  br label %describeMode.exit
21:
  br label %describeMode.exit
describeMode.exit:
  %22 = phi ptr [ @.str.1, %19 ], [ @.str.4, %20 ], [ @.str.3, %switch.edge ], [ @.str.2, %21 ]
  call void @checkReadOnly(ptr %0, ptr %7, ptr %22)
  br label %23
23:
  %24 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %25 = load i64, ptr %24, align 8
  %26 = icmp ne i64 %25, 0
  br i1 %26, label %27, label %28
27:
  call void @checkExclusive(ptr %0, ptr %7)
  br label %28
28:
  %29 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 14
  %30 = load i64, ptr %29, align 8
  %31 = icmp ne i64 %30, 0
  br i1 %31, label %32, label %33
32:
  call void @checkZones(ptr %0, ptr %7)
  br label %33
33:
  %34 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %35 = load i64, ptr %34, align 8
  %36 = icmp ne i64 %35, 0
  br i1 %36, label %37, label %38
37:
  call void @checkIterations(ptr %0, ptr %7)
  br label %38
38:
  ret void
}
define void @checkRead(ptr %0, i64 %1, i64 %2, i64 %3, ptr %4) noinline {
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 14
  %7 = load i64, ptr %6, align 8
  %8 = icmp ne i64 %7, 0
  br i1 %8, label %passesIterations.exit, label %9
9:
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %11 = load i64, ptr %10, align 8
  %12 = icmp ne i64 %11, 0
  br i1 %12, label %13, label %passesDerivations.exit
13:
  %14 = and i64 %3, 1048575
  %15 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %16 = load ptr, ptr %15, align 8
  %17 = getelementptr inbounds nuw %struct.Derivation, ptr %16, i64 %14
  %18 = load i64, ptr %17, align 8
  %19 = icmp ugt i64 %18, %3
  %20 = icmp eq i64 %14, 1
  %or.cond = or i1 %19, %20
  br i1 %or.cond, label %passesIterations.exit, label %21
21:
  %22 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %23 = load i64, ptr %22, align 8
  %24 = icmp ne i64 %23, 0
  br i1 %24, label %25, label %passesDerivations.exit
25:
  %26 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 16
  %27 = load ptr, ptr %26, align 8
  %28 = icmp ne ptr %27, null
  br i1 %28, label %29, label %findPageOfCell.exit
29:
  %30 = lshr i64 %1, 10
  %31 = add i64 %30, 1
  %32 = mul i64 %31, -7046029254386353131
  %33 = lshr i64 %32, 32
  %34 = getelementptr inbounds nuw %struct.Shadow, ptr %26, i32 0, i32 1
  %35 = load i64, ptr %34, align 8
  %36 = sub i64 %35, 1
  %37 = and i64 %33, %36
  br label %38
38:
  %.0200 = phi i64 [ %37, %29 ], [ %49, %45 ]
  %39 = load ptr, ptr %26, align 8
  %40 = getelementptr inbounds nuw %struct.Page, ptr %39, i64 %.0200
  %41 = load i64, ptr %40, align 8
  %42 = icmp ne i64 %41, %31
  br i1 %42, label %43, label %50
43:
  %44 = icmp ne i64 %41, 0
  br i1 %44, label %45, label %findPageOfCell.exit
45:
  %46 = add i64 %.0200, 1
  %47 = load i64, ptr %34, align 8
  %48 = sub i64 %47, 1
  %49 = and i64 %46, %48
  br label %38
50:
  %51 = getelementptr inbounds nuw %struct.Page, ptr %40, i32 0, i32 1
  %52 = load i64, ptr %51, align 8
  %53 = shl i64 1, %52
  %54 = icmp eq i64 %2, %53
  br i1 %54, label %55, label %59
55:
  %56 = sub i64 %2, 1
  %57 = and i64 %1, %56
  %58 = icmp ne i64 %57, 0
  br i1 %58, label %59, label %findPageOfCell.exit
59:
  br label %findPageOfCell.exit
findPageOfCell.exit:
  %.0199 = phi ptr [ null, %25 ], [ null, %43 ], [ null, %59 ], [ %40, %55 ]
  %60 = icmp ne ptr %.0199, null
  br i1 %60, label %61, label %passesIterations.exit
61:
  %62 = getelementptr inbounds nuw %struct.Page, ptr %.0199, i32 0, i32 2
  %63 = load ptr, ptr %62, align 8
  %64 = icmp ne ptr %63, null
  br i1 %64, label %65, label %passesIterations.exit
65:
  %66 = getelementptr inbounds [4 x ptr], ptr %62, i64 0, i64 2
  %67 = load ptr, ptr %66, align 8
  %68 = icmp ne ptr %67, null
  br i1 %68, label %passesIterations.exit, label %69
69:
  %70 = and i64 %1, 1023
  %71 = getelementptr inbounds nuw %struct.Page, ptr %.0199, i32 0, i32 1
  %72 = load i64, ptr %71, align 8
  %73 = lshr i64 %70, %72
  br label %74
74:
  %.0202 = phi i64 [ 0, %69 ], [ %89, %88 ]
  %75 = icmp ule i64 %.0202, 1
  br i1 %75, label %76, label %90
76:
  %77 = getelementptr inbounds nuw [4 x ptr], ptr %62, i64 0, i64 %.0202
  %78 = load ptr, ptr %77, align 8
  %79 = icmp ne ptr %78, null
  br i1 %79, label %80, label %83
80:
  %81 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %78, i64 %73
  %82 = load i64, ptr %81, align 8
  br label %83
83:
  %84 = phi i64 [ %82, %80 ], [ 0, %76 ]
  %85 = icmp ne i64 %84, 0
  %86 = and i64 %84, 1048575
  %87 = icmp ne i64 %86, %14
  %or.cond209 = and i1 %85, %87
  br i1 %or.cond209, label %passesIterations.exit, label %88
88:
  %89 = add i64 %.0202, 1
  br label %74
90:
  %91 = load ptr, ptr %62, align 8
  %92 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %91, i64 %73
  %93 = load i64, ptr %0, align 8
  %94 = or i64 %93, %14
  store i64 %94, ptr %92, align 8
  %.sroa.4.0..sroa_idx = getelementptr inbounds i8, ptr %92, i64 8
  store ptr %4, ptr %.sroa.4.0..sroa_idx, align 8
  br label %passesDerivations.exit
passesDerivations.exit:
  %95 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %96 = load i64, ptr %95, align 8
  %97 = icmp ne i64 %96, 0
  br i1 %97, label %98, label %checkPlain.exit
98:
  %99 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 15
  %100 = load ptr, ptr %99, align 8
  %101 = icmp ne ptr %100, null
  br i1 %101, label %102, label %findPageOfCell.34.exit
102:
  %103 = lshr i64 %1, 10
  %104 = add i64 %103, 1
  %105 = mul i64 %104, -7046029254386353131
  %106 = lshr i64 %105, 32
  %107 = getelementptr inbounds nuw %struct.Shadow, ptr %99, i32 0, i32 1
  %108 = load i64, ptr %107, align 8
  %109 = sub i64 %108, 1
  %110 = and i64 %106, %109
  br label %111
111:
  %.0187 = phi i64 [ %110, %102 ], [ %122, %118 ]
  %112 = load ptr, ptr %99, align 8
  %113 = getelementptr inbounds nuw %struct.Page, ptr %112, i64 %.0187
  %114 = load i64, ptr %113, align 8
  %115 = icmp ne i64 %114, %104
  br i1 %115, label %116, label %123
116:
  %117 = icmp ne i64 %114, 0
  br i1 %117, label %118, label %findPageOfCell.34.exit
118:
  %119 = add i64 %.0187, 1
  %120 = load i64, ptr %107, align 8
  %121 = sub i64 %120, 1
  %122 = and i64 %119, %121
  br label %111
123:
  %124 = getelementptr inbounds nuw %struct.Page, ptr %113, i32 0, i32 1
  %125 = load i64, ptr %124, align 8
  %126 = shl i64 1, %125
  %127 = icmp eq i64 %2, %126
  br i1 %127, label %128, label %132
128:
  %129 = sub i64 %2, 1
  %130 = and i64 %1, %129
  %131 = icmp ne i64 %130, 0
  br i1 %131, label %132, label %findPageOfCell.34.exit
132:
  br label %findPageOfCell.34.exit
findPageOfCell.34.exit:
  %.0 = phi ptr [ null, %98 ], [ null, %116 ], [ null, %132 ], [ %113, %128 ]
  %133 = icmp ne ptr %.0, null
  br i1 %133, label %134, label %passesIterations.exit
134:
  %135 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 2
  %136 = load ptr, ptr %135, align 8
  %137 = icmp ne ptr %136, null
  br i1 %137, label %138, label %passesIterations.exit
138:
  %139 = getelementptr inbounds [4 x ptr], ptr %135, i64 0, i64 2
  %140 = load ptr, ptr %139, align 8
  %141 = icmp ne ptr %140, null
  br i1 %141, label %passesIterations.exit, label %142
142:
  %143 = getelementptr inbounds [4 x ptr], ptr %135, i64 0, i64 3
  %144 = load ptr, ptr %143, align 8
  %145 = icmp ne ptr %144, null
  br i1 %145, label %passesIterations.exit, label %146
146:
  %147 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %148 = load ptr, ptr %147, align 8
  %149 = load i64, ptr %95, align 8
  %150 = sub i64 %149, 1
  %151 = getelementptr inbounds nuw %struct.Loop, ptr %148, i64 %150
  %152 = and i64 %1, 1023
  %153 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 1
  %154 = load i64, ptr %153, align 8
  %155 = lshr i64 %152, %154
  %156 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %136, i64 %155
  %157 = getelementptr inbounds nuw [4 x ptr], ptr %135, i64 0, i64 1
  %158 = load ptr, ptr %157, align 8
  %159 = icmp ne ptr %158, null
  br i1 %159, label %160, label %195
160:
  %161 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %158, i64 %155
  %162 = load i64, ptr %161, align 8
  %163 = getelementptr inbounds nuw %struct.Loop, ptr %151, i32 0, i32 1
  %164 = load i64, ptr %163, align 8
  %165 = icmp uge i64 %162, %164
  br i1 %165, label %findCarrier.exit1.i, label %166
166:
  %167 = load i64, ptr %148, align 8
  %168 = icmp ult i64 %162, %167
  br i1 %168, label %findCarrier.exit1.i, label %169
169:
  %.0190 = phi ptr [ %.0190., %175 ], [ %148, %166 ]
  %.0189 = phi ptr [ %..0189, %175 ], [ %151, %166 ]
  %170 = ptrtoint ptr %.0189 to i64
  %171 = ptrtoint ptr %.0190 to i64
  %172 = sub i64 %170, %171
  %173 = sdiv exact i64 %172, 88
  %174 = icmp sgt i64 %173, 8
  br i1 %174, label %175, label %180
175:
  %176 = sdiv i64 %173, 2
  %177 = getelementptr inbounds %struct.Loop, ptr %.0190, i64 %176
  %178 = load i64, ptr %177, align 8
  %179 = icmp ult i64 %162, %178
  %.0190. = select i1 %179, ptr %.0190, ptr %177
  %..0189 = select i1 %179, ptr %177, ptr %.0189
  br label %169
180:
  %.1 = phi ptr [ %184, %183 ], [ %.0189, %169 ]
  %181 = load i64, ptr %.1, align 8
  %182 = icmp ult i64 %162, %181
  br i1 %182, label %183, label %185
183:
  %184 = getelementptr inbounds %struct.Loop, ptr %.1, i32 -1
  br label %180
185:
  %186 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 1
  %187 = load i64, ptr %186, align 8
  %188 = icmp ult i64 %162, %187
  br i1 %188, label %189, label %193
189:
  %190 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 2
  %191 = load i64, ptr %190, align 8
  %192 = icmp eq i64 %191, 1
  br i1 %192, label %findCarrier.exit1.i, label %193
193:
  br label %findCarrier.exit1.i
findCarrier.exit1.i:
  %.0188 = phi ptr [ null, %160 ], [ null, %166 ], [ null, %193 ], [ %.1, %189 ]
  %194 = icmp ne ptr %.0188, null
  br i1 %194, label %passesIterations.exit, label %195
195:
  %196 = load i64, ptr %156, align 8
  %197 = getelementptr inbounds nuw %struct.Loop, ptr %151, i32 0, i32 1
  %198 = load i64, ptr %197, align 8
  %199 = icmp uge i64 %196, %198
  br i1 %199, label %findCarrier.exit.i, label %200
200:
  %201 = load i64, ptr %148, align 8
  %202 = icmp ult i64 %196, %201
  br i1 %202, label %findCarrier.exit.i, label %203
203:
  %.0196 = phi ptr [ %.0196., %209 ], [ %148, %200 ]
  %.0193 = phi ptr [ %..0193, %209 ], [ %151, %200 ]
  %204 = ptrtoint ptr %.0193 to i64
  %205 = ptrtoint ptr %.0196 to i64
  %206 = sub i64 %204, %205
  %207 = sdiv exact i64 %206, 88
  %208 = icmp sgt i64 %207, 8
  br i1 %208, label %209, label %214
209:
  %210 = sdiv i64 %207, 2
  %211 = getelementptr inbounds %struct.Loop, ptr %.0196, i64 %210
  %212 = load i64, ptr %211, align 8
  %213 = icmp ult i64 %196, %212
  %.0196. = select i1 %213, ptr %.0196, ptr %211
  %..0193 = select i1 %213, ptr %211, ptr %.0193
  br label %203
214:
  %.1194 = phi ptr [ %218, %217 ], [ %.0193, %203 ]
  %215 = load i64, ptr %.1194, align 8
  %216 = icmp ult i64 %196, %215
  br i1 %216, label %217, label %219
217:
  %218 = getelementptr inbounds %struct.Loop, ptr %.1194, i32 -1
  br label %214
219:
  %220 = getelementptr inbounds nuw %struct.Loop, ptr %.1194, i32 0, i32 1
  %221 = load i64, ptr %220, align 8
  %222 = icmp ult i64 %196, %221
  br i1 %222, label %223, label %227
223:
  %224 = getelementptr inbounds nuw %struct.Loop, ptr %.1194, i32 0, i32 2
  %225 = load i64, ptr %224, align 8
  %226 = icmp eq i64 %225, 1
  br i1 %226, label %findCarrier.exit.i, label %227
227:
  br label %findCarrier.exit.i
findCarrier.exit.i:
  %.0192 = phi ptr [ null, %195 ], [ null, %200 ], [ null, %227 ], [ %.1194, %223 ]
  %228 = icmp ne ptr %.0192, null
  br i1 %228, label %checkPlain.exit, label %229
229:
  %230 = load i64, ptr %0, align 8
  store i64 %230, ptr %156, align 8
  %.sroa.486.0..sroa_idx = getelementptr inbounds i8, ptr %156, i64 8
  store ptr %4, ptr %.sroa.486.0..sroa_idx, align 8
  br label %checkPlain.exit
passesIterations.exit:
  call void @checkAccess(ptr %0, i64 %1, i64 %2, i64 0, i64 %3, ptr %4)
  br label %checkPlain.exit
checkPlain.exit:
  ret void
}
define void @checkWrite(ptr %0, i64 %1, i64 %2, i64 %3, ptr %4) noinline {
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 14
  %7 = load i64, ptr %6, align 8
  %8 = icmp ne i64 %7, 0
  br i1 %8, label %passesIterations.exit, label %9
9:
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %11 = load i64, ptr %10, align 8
  %12 = icmp ne i64 %11, 0
  br i1 %12, label %13, label %passesDerivations.exit
13:
  %14 = and i64 %3, 1048575
  %15 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %16 = load ptr, ptr %15, align 8
  %17 = getelementptr inbounds nuw %struct.Derivation, ptr %16, i64 %14
  %18 = load i64, ptr %17, align 8
  %19 = icmp ugt i64 %18, %3
  %20 = icmp eq i64 %14, 1
  %or.cond = or i1 %19, %20
  br i1 %or.cond, label %passesIterations.exit, label %21
21:
  %22 = getelementptr inbounds nuw %struct.Derivation, ptr %17, i32 0, i32 6
  %23 = load i64, ptr %22, align 8
  %24 = icmp ne i64 %23, 0
  br i1 %24, label %passesIterations.exit, label %25
25:
  %26 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %27 = load i64, ptr %26, align 8
  %28 = icmp ne i64 %27, 0
  br i1 %28, label %29, label %passesDerivations.exit
29:
  %30 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 16
  %31 = load ptr, ptr %30, align 8
  %32 = icmp ne ptr %31, null
  br i1 %32, label %33, label %findPageOfCell.exit
33:
  %34 = lshr i64 %1, 10
  %35 = add i64 %34, 1
  %36 = mul i64 %35, -7046029254386353131
  %37 = lshr i64 %36, 32
  %38 = getelementptr inbounds nuw %struct.Shadow, ptr %30, i32 0, i32 1
  %39 = load i64, ptr %38, align 8
  %40 = sub i64 %39, 1
  %41 = and i64 %37, %40
  br label %42
42:
  %.0200 = phi i64 [ %41, %33 ], [ %53, %49 ]
  %43 = load ptr, ptr %30, align 8
  %44 = getelementptr inbounds nuw %struct.Page, ptr %43, i64 %.0200
  %45 = load i64, ptr %44, align 8
  %46 = icmp ne i64 %45, %35
  br i1 %46, label %47, label %54
47:
  %48 = icmp ne i64 %45, 0
  br i1 %48, label %49, label %findPageOfCell.exit
49:
  %50 = add i64 %.0200, 1
  %51 = load i64, ptr %38, align 8
  %52 = sub i64 %51, 1
  %53 = and i64 %50, %52
  br label %42
54:
  %55 = getelementptr inbounds nuw %struct.Page, ptr %44, i32 0, i32 1
  %56 = load i64, ptr %55, align 8
  %57 = shl i64 1, %56
  %58 = icmp eq i64 %2, %57
  br i1 %58, label %59, label %63
59:
  %60 = sub i64 %2, 1
  %61 = and i64 %1, %60
  %62 = icmp ne i64 %61, 0
  br i1 %62, label %63, label %findPageOfCell.exit
63:
  br label %findPageOfCell.exit
findPageOfCell.exit:
  %.0199 = phi ptr [ null, %29 ], [ null, %47 ], [ null, %63 ], [ %44, %59 ]
  %64 = icmp ne ptr %.0199, null
  br i1 %64, label %65, label %passesIterations.exit
65:
  %66 = getelementptr inbounds nuw %struct.Page, ptr %.0199, i32 0, i32 2
  %67 = getelementptr inbounds nuw [4 x ptr], ptr %66, i64 0, i64 1
  %68 = load ptr, ptr %67, align 8
  %69 = icmp ne ptr %68, null
  br i1 %69, label %70, label %passesIterations.exit
70:
  %71 = getelementptr inbounds [4 x ptr], ptr %66, i64 0, i64 2
  %72 = load ptr, ptr %71, align 8
  %73 = icmp ne ptr %72, null
  br i1 %73, label %passesIterations.exit, label %74
74:
  %75 = and i64 %1, 1023
  %76 = getelementptr inbounds nuw %struct.Page, ptr %.0199, i32 0, i32 1
  %77 = load i64, ptr %76, align 8
  %78 = lshr i64 %75, %77
  br label %79
79:
  %.0202 = phi i64 [ 0, %74 ], [ %94, %93 ]
  %80 = icmp ule i64 %.0202, 1
  br i1 %80, label %81, label %95
81:
  %82 = getelementptr inbounds nuw [4 x ptr], ptr %66, i64 0, i64 %.0202
  %83 = load ptr, ptr %82, align 8
  %84 = icmp ne ptr %83, null
  br i1 %84, label %85, label %88
85:
  %86 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %83, i64 %78
  %87 = load i64, ptr %86, align 8
  br label %88
88:
  %89 = phi i64 [ %87, %85 ], [ 0, %81 ]
  %90 = icmp ne i64 %89, 0
  %91 = and i64 %89, 1048575
  %92 = icmp ne i64 %91, %14
  %or.cond209 = and i1 %90, %92
  br i1 %or.cond209, label %passesIterations.exit, label %93
93:
  %94 = add i64 %.0202, 1
  br label %79
95:
  %96 = load ptr, ptr %67, align 8
  %97 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %96, i64 %78
  %98 = load i64, ptr %0, align 8
  %99 = or i64 %98, %14
  store i64 %99, ptr %97, align 8
  %.sroa.4.0..sroa_idx = getelementptr inbounds i8, ptr %97, i64 8
  store ptr %4, ptr %.sroa.4.0..sroa_idx, align 8
  br label %passesDerivations.exit
passesDerivations.exit:
  %100 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %101 = load i64, ptr %100, align 8
  %102 = icmp ne i64 %101, 0
  br i1 %102, label %103, label %checkPlain.exit
103:
  %104 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 15
  %105 = load ptr, ptr %104, align 8
  %106 = icmp ne ptr %105, null
  br i1 %106, label %107, label %findPageOfCell.34.exit
107:
  %108 = lshr i64 %1, 10
  %109 = add i64 %108, 1
  %110 = mul i64 %109, -7046029254386353131
  %111 = lshr i64 %110, 32
  %112 = getelementptr inbounds nuw %struct.Shadow, ptr %104, i32 0, i32 1
  %113 = load i64, ptr %112, align 8
  %114 = sub i64 %113, 1
  %115 = and i64 %111, %114
  br label %116
116:
  %.0187 = phi i64 [ %115, %107 ], [ %127, %123 ]
  %117 = load ptr, ptr %104, align 8
  %118 = getelementptr inbounds nuw %struct.Page, ptr %117, i64 %.0187
  %119 = load i64, ptr %118, align 8
  %120 = icmp ne i64 %119, %109
  br i1 %120, label %121, label %128
121:
  %122 = icmp ne i64 %119, 0
  br i1 %122, label %123, label %findPageOfCell.34.exit
123:
  %124 = add i64 %.0187, 1
  %125 = load i64, ptr %112, align 8
  %126 = sub i64 %125, 1
  %127 = and i64 %124, %126
  br label %116
128:
  %129 = getelementptr inbounds nuw %struct.Page, ptr %118, i32 0, i32 1
  %130 = load i64, ptr %129, align 8
  %131 = shl i64 1, %130
  %132 = icmp eq i64 %2, %131
  br i1 %132, label %133, label %137
133:
  %134 = sub i64 %2, 1
  %135 = and i64 %1, %134
  %136 = icmp ne i64 %135, 0
  br i1 %136, label %137, label %findPageOfCell.34.exit
137:
  br label %findPageOfCell.34.exit
findPageOfCell.34.exit:
  %.0 = phi ptr [ null, %103 ], [ null, %121 ], [ null, %137 ], [ %118, %133 ]
  %138 = icmp ne ptr %.0, null
  br i1 %138, label %139, label %passesIterations.exit
139:
  %140 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 2
  %141 = getelementptr inbounds nuw [4 x ptr], ptr %140, i64 0, i64 1
  %142 = load ptr, ptr %141, align 8
  %143 = icmp ne ptr %142, null
  br i1 %143, label %144, label %passesIterations.exit
144:
  %145 = getelementptr inbounds [4 x ptr], ptr %140, i64 0, i64 2
  %146 = load ptr, ptr %145, align 8
  %147 = icmp ne ptr %146, null
  br i1 %147, label %passesIterations.exit, label %148
148:
  %149 = getelementptr inbounds [4 x ptr], ptr %140, i64 0, i64 3
  %150 = load ptr, ptr %149, align 8
  %151 = icmp ne ptr %150, null
  br i1 %151, label %passesIterations.exit, label %152
152:
  %153 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %154 = load ptr, ptr %153, align 8
  %155 = load i64, ptr %100, align 8
  %156 = sub i64 %155, 1
  %157 = getelementptr inbounds nuw %struct.Loop, ptr %154, i64 %156
  %158 = and i64 %1, 1023
  %159 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 1
  %160 = load i64, ptr %159, align 8
  %161 = lshr i64 %158, %160
  %162 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %142, i64 %161
  %163 = load ptr, ptr %140, align 8
  %164 = icmp ne ptr %163, null
  br i1 %164, label %165, label %200
165:
  %166 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %163, i64 %161
  %167 = load i64, ptr %166, align 8
  %168 = getelementptr inbounds nuw %struct.Loop, ptr %157, i32 0, i32 1
  %169 = load i64, ptr %168, align 8
  %170 = icmp uge i64 %167, %169
  br i1 %170, label %findCarrier.exit1.i, label %171
171:
  %172 = load i64, ptr %154, align 8
  %173 = icmp ult i64 %167, %172
  br i1 %173, label %findCarrier.exit1.i, label %174
174:
  %.0190 = phi ptr [ %.0190., %180 ], [ %154, %171 ]
  %.0189 = phi ptr [ %..0189, %180 ], [ %157, %171 ]
  %175 = ptrtoint ptr %.0189 to i64
  %176 = ptrtoint ptr %.0190 to i64
  %177 = sub i64 %175, %176
  %178 = sdiv exact i64 %177, 88
  %179 = icmp sgt i64 %178, 8
  br i1 %179, label %180, label %185
180:
  %181 = sdiv i64 %178, 2
  %182 = getelementptr inbounds %struct.Loop, ptr %.0190, i64 %181
  %183 = load i64, ptr %182, align 8
  %184 = icmp ult i64 %167, %183
  %.0190. = select i1 %184, ptr %.0190, ptr %182
  %..0189 = select i1 %184, ptr %182, ptr %.0189
  br label %174
185:
  %.1 = phi ptr [ %189, %188 ], [ %.0189, %174 ]
  %186 = load i64, ptr %.1, align 8
  %187 = icmp ult i64 %167, %186
  br i1 %187, label %188, label %190
188:
  %189 = getelementptr inbounds %struct.Loop, ptr %.1, i32 -1
  br label %185
190:
  %191 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 1
  %192 = load i64, ptr %191, align 8
  %193 = icmp ult i64 %167, %192
  br i1 %193, label %194, label %198
194:
  %195 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 2
  %196 = load i64, ptr %195, align 8
  %197 = icmp eq i64 %196, 1
  br i1 %197, label %findCarrier.exit1.i, label %198
198:
  br label %findCarrier.exit1.i
findCarrier.exit1.i:
  %.0188 = phi ptr [ null, %165 ], [ null, %171 ], [ null, %198 ], [ %.1, %194 ]
  %199 = icmp ne ptr %.0188, null
  br i1 %199, label %passesIterations.exit, label %200
200:
  %201 = load i64, ptr %162, align 8
  %202 = getelementptr inbounds nuw %struct.Loop, ptr %157, i32 0, i32 1
  %203 = load i64, ptr %202, align 8
  %204 = icmp uge i64 %201, %203
  br i1 %204, label %findCarrier.exit.i, label %205
205:
  %206 = load i64, ptr %154, align 8
  %207 = icmp ult i64 %201, %206
  br i1 %207, label %findCarrier.exit.i, label %208
208:
  %.0196 = phi ptr [ %.0196., %214 ], [ %154, %205 ]
  %.0193 = phi ptr [ %..0193, %214 ], [ %157, %205 ]
  %209 = ptrtoint ptr %.0193 to i64
  %210 = ptrtoint ptr %.0196 to i64
  %211 = sub i64 %209, %210
  %212 = sdiv exact i64 %211, 88
  %213 = icmp sgt i64 %212, 8
  br i1 %213, label %214, label %219
214:
  %215 = sdiv i64 %212, 2
  %216 = getelementptr inbounds %struct.Loop, ptr %.0196, i64 %215
  %217 = load i64, ptr %216, align 8
  %218 = icmp ult i64 %201, %217
  %.0196. = select i1 %218, ptr %.0196, ptr %216
  %..0193 = select i1 %218, ptr %216, ptr %.0193
  br label %208
219:
  %.1194 = phi ptr [ %223, %222 ], [ %.0193, %208 ]
  %220 = load i64, ptr %.1194, align 8
  %221 = icmp ult i64 %201, %220
  br i1 %221, label %222, label %224
222:
  %223 = getelementptr inbounds %struct.Loop, ptr %.1194, i32 -1
  br label %219
224:
  %225 = getelementptr inbounds nuw %struct.Loop, ptr %.1194, i32 0, i32 1
  %226 = load i64, ptr %225, align 8
  %227 = icmp ult i64 %201, %226
  br i1 %227, label %228, label %232
228:
  %229 = getelementptr inbounds nuw %struct.Loop, ptr %.1194, i32 0, i32 2
  %230 = load i64, ptr %229, align 8
  %231 = icmp eq i64 %230, 1
  br i1 %231, label %findCarrier.exit.i, label %232
232:
  br label %findCarrier.exit.i
findCarrier.exit.i:
  %.0192 = phi ptr [ null, %200 ], [ null, %205 ], [ null, %232 ], [ %.1194, %228 ]
  %233 = icmp ne ptr %.0192, null
  br i1 %233, label %passesIterations.exit, label %checkPlain.exit.critedge
checkPlain.exit.critedge:
  %234 = load i64, ptr %0, align 8
  store i64 %234, ptr %162, align 8
  %.sroa.486.0..sroa_idx = getelementptr inbounds i8, ptr %162, i64 8
  store ptr %4, ptr %.sroa.486.0..sroa_idx, align 8
  br label %checkPlain.exit
passesIterations.exit:
  call void @checkAccess(ptr %0, i64 %1, i64 %2, i64 1, i64 %3, ptr %4)
  br label %checkPlain.exit
checkPlain.exit:
  ret void
}
define void @checkLanes(ptr %0, i64 %1, i64 %2, ptr %3, ptr %4, i64 %5, i64 %6, i64 %7, i64 %8, ptr %9) noinline {
  br label %11
11:
  %.0 = phi i64 [ 0, %10 ], [ %32, %31 ]
  %12 = icmp ult i64 %.0, %5
  br i1 %12, label %13, label %33
13:
  %14 = icmp ne ptr %4, null
  br i1 %14, label %15, label %20
15:
  %16 = getelementptr inbounds nuw i8, ptr %4, i64 %.0
  %17 = load i8, ptr %16, align 1
  %18 = zext i8 %17 to i32
  %19 = icmp ne i32 %18, 0
  br i1 %19, label %20, label %31
20:
  %21 = icmp ne ptr %3, null
  br i1 %21, label %22, label %25
22:
  %23 = getelementptr inbounds nuw i64, ptr %3, i64 %.0
  %24 = load i64, ptr %23, align 8
  br label %29
25:
  %26 = mul i64 %.0, %2
  %27 = ashr i64 %26, 3
  %28 = add i64 %1, %27
  br label %29
29:
  %30 = phi i64 [ %24, %22 ], [ %28, %25 ]
  call void @checkAccess(ptr %0, i64 %30, i64 %6, i64 %7, i64 %8, ptr %9)
  br label %31
31:
  %32 = add i64 %.0, 1
  br label %11
33:
  ret void
}
define void @checkElements(ptr %0, ptr %1, i64 %2, i64 %3, ptr %4) noinline {
  %6 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %1, i32 0, i32 1
  %7 = load ptr, ptr %6, align 8
  %8 = getelementptr inbounds nuw %struct.anon, ptr %7, i32 0, i32 3
  %9 = getelementptr inbounds nuw %struct.anon, ptr %7, i32 0, i32 1
  %10 = load i64, ptr %9, align 8
  %11 = ptrtoint ptr %9 to i64
  %12 = call i64 @loadTag(ptr %0, i64 %11, i64 %10)
  br label %13
13:
  %.039 = phi i64 [ 1, %5 ], [ %19, %16 ]
  %.038 = phi i64 [ 0, %5 ], [ %20, %16 ]
  %14 = load i64, ptr %1, align 8
  %15 = icmp slt i64 %.038, %14
  br i1 %15, label %16, label %21
16:
  %17 = getelementptr inbounds i64, ptr %8, i64 %.038
  %18 = load i64, ptr %17, align 8
  %19 = mul nsw i64 %.039, %18
  %20 = add nsw i64 %.038, 1
  br label %13
21:
  %.037 = phi i64 [ %45, %42 ], [ 0, %13 ]
  %22 = icmp slt i64 %.037, %.039
  br i1 %22, label %23, label %46
23:
  %24 = load ptr, ptr %6, align 8
  %25 = getelementptr inbounds nuw %struct.anon, ptr %24, i32 0, i32 2
  %26 = load i64, ptr %25, align 8
  %27 = load i64, ptr %1, align 8
  br label %28
28:
  %.036 = phi i64 [ %26, %23 ], [ %40, %31 ]
  %.035 = phi i64 [ %.037, %23 ], [ %41, %31 ]
  %.0 = phi i64 [ %27, %23 ], [ %29, %31 ]
  %29 = add nsw i64 %.0, -1
  %30 = icmp sgt i64 %.0, 0
  br i1 %30, label %31, label %42
31:
  %32 = getelementptr inbounds i64, ptr %8, i64 %29
  %33 = load i64, ptr %32, align 8
  %34 = srem i64 %.035, %33
  %35 = load i64, ptr %1, align 8
  %36 = add nsw i64 %35, %29
  %37 = getelementptr inbounds i64, ptr %8, i64 %36
  %38 = load i64, ptr %37, align 8
  %39 = mul nsw i64 %34, %38
  %40 = add nsw i64 %.036, %39
  %41 = sdiv i64 %.035, %33
  br label %28
42:
  %43 = mul i64 %.036, %2
  %44 = add i64 %10, %43
  call void @checkAccess(ptr %0, i64 %44, i64 %2, i64 %3, i64 %12, ptr %4)
  %45 = add nsw i64 %.037, 1
  br label %21
46:
  ret void
}
define void @forget(ptr %0, i64 %1, i64 %2) noinline {
  %4 = icmp ne i64 %1, 0
  br i1 %4, label %5, label %33
5:
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %7 = load i64, ptr %6, align 8
  %8 = icmp ne i64 %7, 0
  br i1 %8, label %9, label %11
9:
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 15
  call void @clearCells(ptr %0, ptr %10, i64 %1, i64 %2)
  br label %11
11:
  %12 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %13 = load i64, ptr %12, align 8
  %14 = icmp ne i64 %13, 0
  br i1 %14, label %15, label %17
15:
  %16 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 16
  call void @clearCells(ptr %0, ptr %16, i64 %1, i64 %2)
  br label %17
17:
  %18 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 14
  %19 = load i64, ptr %18, align 8
  br label %20
20:
  %.021 = phi i64 [ 0, %17 ], [ %32, %31 ]
  %.0 = phi i64 [ %19, %17 ], [ %.1, %31 ]
  %21 = icmp ne i64 %.0, 0
  br i1 %21, label %22, label %33
22:
  %23 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %24 = load ptr, ptr %23, align 8
  %25 = getelementptr inbounds nuw %struct.Hold, ptr %24, i64 %.021
  %26 = load i32, ptr %25, align 8
  %27 = icmp ne i32 %26, 2
  br i1 %27, label %31, label %28
28:
  %29 = getelementptr inbounds nuw %struct.Hold, ptr %25, i32 0, i32 3
  call void @clearCells(ptr %0, ptr %29, i64 %1, i64 %2)
  %30 = add i64 %.0, -1
  br label %31
31:
  %.1 = phi i64 [ %30, %28 ], [ %.0, %22 ]
  %32 = add i64 %.021, 1
  br label %20
33:
  ret void
}
define void @checkFree(ptr %0, i64 %1, i64 %2, i64 %3, ptr %4) noinline {
  %6 = alloca %struct.Access, align 8
  %7 = alloca %struct.Access, align 8
  %8 = icmp ne i64 %1, 0
  br i1 %8, label %9, label %41
9:
  store i64 %1, ptr %6, align 8
  %10 = getelementptr inbounds nuw %struct.Access, ptr %6, i32 0, i32 1
  store i64 %2, ptr %10, align 8
  %11 = getelementptr inbounds nuw %struct.Access, ptr %6, i32 0, i32 2
  store i64 1, ptr %11, align 8
  %12 = getelementptr inbounds nuw %struct.Access, ptr %6, i32 0, i32 3
  store i64 %3, ptr %12, align 8
  %13 = getelementptr inbounds nuw %struct.Access, ptr %6, i32 0, i32 4
  store ptr %4, ptr %13, align 8
  call void @checkReadOnly(ptr %0, ptr %6, ptr @.str)
  %14 = add i64 %1, %2
  br label %15
15:
  %.0 = phi i64 [ %1, %9 ], [ %.38, %clipToPage.exit ]
  %16 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %17 = load i64, ptr %16, align 8
  %18 = icmp ne i64 %17, 0
  %19 = icmp ult i64 %.0, %14
  %spec.select = select i1 %18, i1 %19, i1 false
  br i1 %spec.select, label %20, label %35
20:
  %21 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 16
  %22 = call ptr @findPage(ptr %21, i64 %.0)
  %23 = icmp ne ptr %22, null
  br i1 %23, label %clipToPage.exit1, label %clipToPage.exit
clipToPage.exit1:
  store i64 %.0, ptr %7, align 8
  %24 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 1
  %25 = or i64 %.0, 1023
  %26 = add i64 %25, 1
  %27 = icmp ult i64 %26, %14
  %. = select i1 %27, i64 %26, i64 %14
  %28 = sub i64 %., %.0
  store i64 %28, ptr %24, align 8
  %29 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 2
  store i64 1, ptr %29, align 8
  %30 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 3
  store i64 %3, ptr %30, align 8
  %31 = getelementptr inbounds nuw %struct.Access, ptr %7, i32 0, i32 4
  store ptr %4, ptr %31, align 8
  call void @checkExclusive(ptr %0, ptr %7)
  br label %clipToPage.exit
clipToPage.exit:
  %32 = or i64 %.0, 1023
  %33 = add i64 %32, 1
  %34 = icmp ult i64 %33, %14
  %.38 = select i1 %34, i64 %33, i64 %14
  br label %15
35:
  %36 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %37 = load i64, ptr %36, align 8
  %38 = icmp ne i64 %37, 0
  br i1 %38, label %39, label %40
39:
  call void @checkFreeInIteration(ptr %0, ptr %6)
  br label %40
40:
  call void @forget(ptr %0, i64 %1, i64 %2)
  br label %41
41:
  ret void
}
define void @endDerivation(ptr %0, i64 %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds nuw %struct.Derivation, ptr %4, i64 %1
  store i64 -1, ptr %5, align 8
  %6 = getelementptr inbounds nuw %struct.Derivation, ptr %5, i32 0, i32 5
  %7 = load i8, ptr %6, align 8
  %8 = trunc i8 %7 to i1
  %9 = zext i1 %8 to i64
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %11 = load i64, ptr %10, align 8
  %12 = sub i64 %11, %9
  store i64 %12, ptr %10, align 8
  %13 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %14 = load i64, ptr %13, align 8
  %15 = add i64 %14, -1
  store i64 %15, ptr %13, align 8
  %16 = icmp eq i64 %15, 0
  br i1 %16, label %17, label %19
17:
  %18 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 19
  store i8 0, ptr %18, align 8
  br label %19
19:
  ret void
}
define i64 @derive(ptr %0, i64 %1, i64 %2, ptr %3, i64 %4) noinline {
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %7 = load ptr, ptr %6, align 8
  %8 = lshr i64 %1, 32
  %9 = getelementptr inbounds nuw %struct.Hold, ptr %7, i64 %8
  %10 = load i32, ptr %9, align 8
  %11 = icmp eq i32 %10, 1
  br i1 %11, label %12, label %15
12:
  %13 = getelementptr inbounds nuw %struct.Hold, ptr %9, i32 0, i32 1
  %14 = load i64, ptr %13, align 8
  call void @endDerivation(ptr %0, i64 %14)
  br label %15
15:
  store i32 0, ptr %9, align 8
  %16 = and i64 %2, 1048575
  br label %17
17:
  %.0 = phi i64 [ %16, %15 ], [ %25, %23 ]
  %18 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %19 = load ptr, ptr %18, align 8
  %20 = getelementptr inbounds nuw %struct.Derivation, ptr %19, i64 %.0
  %21 = load i64, ptr %20, align 8
  %22 = icmp ugt i64 %21, %2
  br i1 %22, label %23, label %resolve.exit
23:
  %24 = getelementptr inbounds nuw %struct.Derivation, ptr %20, i32 0, i32 1
  %25 = load i64, ptr %24, align 8
  br label %17
resolve.exit:
  %26 = icmp eq i64 %.0, 1
  br i1 %26, label %59, label %27
27:
  %28 = call i64 @findFreeChild(ptr %0, i64 %.0)
  %29 = load ptr, ptr %18, align 8
  %30 = getelementptr inbounds nuw %struct.Derivation, ptr %29, i64 %28
  %31 = load i64, ptr %0, align 8
  %32 = add i64 %31, 1048576
  store i64 %32, ptr %0, align 8
  %33 = icmp eq i64 %32, 0
  br i1 %33, label %34, label %tick.exit
34:
  call void @giveUp(ptr @.str.2.1)
  unreachable
tick.exit:
  store i64 %32, ptr %30, align 8
  %35 = getelementptr inbounds nuw %struct.Derivation, ptr %30, i32 0, i32 4
  store ptr %3, ptr %35, align 8
  %36 = icmp ne i64 %4, 0
  %37 = getelementptr inbounds nuw %struct.Derivation, ptr %30, i32 0, i32 5
  %38 = zext i1 %36 to i8
  store i8 %38, ptr %37, align 8
  br i1 %36, label %39, label %44
39:
  %40 = load ptr, ptr %18, align 8
  %41 = getelementptr inbounds nuw %struct.Derivation, ptr %40, i64 %.0
  %42 = getelementptr inbounds nuw %struct.Derivation, ptr %41, i32 0, i32 6
  %43 = load i64, ptr %42, align 8
  br label %47
44:
  %45 = load i64, ptr %30, align 8
  %46 = or i64 %45, %28
  br label %47
47:
  %48 = phi i64 [ %43, %39 ], [ %46, %44 ]
  %49 = getelementptr inbounds nuw %struct.Derivation, ptr %30, i32 0, i32 6
  store i64 %48, ptr %49, align 8
  store i32 1, ptr %9, align 8
  %50 = getelementptr inbounds nuw %struct.Hold, ptr %9, i32 0, i32 1
  store i64 %28, ptr %50, align 8
  %51 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %52 = load i64, ptr %51, align 8
  %53 = add i64 %52, 1
  store i64 %53, ptr %51, align 8
  %54 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %55 = load i64, ptr %54, align 8
  %56 = add i64 %55, %4
  store i64 %56, ptr %54, align 8
  %57 = load i64, ptr %30, align 8
  %58 = or i64 %57, %28
  br label %59
59:
  %.043 = phi i64 [ %58, %47 ], [ 1, %resolve.exit ]
  ret i64 %.043
}
define internal i64 @findFreeChild(ptr %0, i64 %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds nuw %struct.Derivation, ptr %4, i64 %1
  %6 = getelementptr inbounds nuw %struct.Derivation, ptr %5, i32 0, i32 2
  %7 = load i64, ptr %6, align 8
  br label %8
8:
  %.0 = phi i64 [ %7, %2 ], [ %19, %15 ]
  %9 = icmp ne i64 %.0, 0
  br i1 %9, label %10, label %.critedge28
10:
  %11 = load ptr, ptr %3, align 8
  %12 = getelementptr inbounds nuw %struct.Derivation, ptr %11, i64 %.0
  %13 = load i64, ptr %12, align 8
  %14 = icmp ne i64 %13, -1
  br i1 %14, label %15, label %.critedge
15:
  %16 = load ptr, ptr %3, align 8
  %17 = getelementptr inbounds nuw %struct.Derivation, ptr %16, i64 %.0
  %18 = getelementptr inbounds nuw %struct.Derivation, ptr %17, i32 0, i32 3
  %19 = load i64, ptr %18, align 8
  br label %8
.critedge:
  br i1 %9, label %46, label %.critedge28
.critedge28:
  %20 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 8
  %21 = load i64, ptr %20, align 8
  %22 = icmp eq i64 %21, 1048576
  br i1 %22, label %23, label %24
23:
  call void @giveUp(ptr @.str.1.2)
  unreachable
24:
  %25 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 9
  %26 = load i64, ptr %25, align 8
  %27 = icmp eq i64 %21, %26
  br i1 %27, label %28, label %31
28:
  %29 = load ptr, ptr %3, align 8
  %30 = call ptr @grow(ptr %29, ptr %25, i64 56)
  store ptr %30, ptr %3, align 8
  br label %31
31:
  %32 = load i64, ptr %20, align 8
  %33 = add i64 %32, 1
  store i64 %33, ptr %20, align 8
  %34 = load ptr, ptr %3, align 8
  %35 = getelementptr inbounds nuw %struct.Derivation, ptr %34, i64 %32
  %36 = getelementptr inbounds nuw %struct.Derivation, ptr %35, i32 0, i32 1
  store i64 %1, ptr %36, align 8
  %37 = load ptr, ptr %3, align 8
  %38 = getelementptr inbounds nuw %struct.Derivation, ptr %37, i64 %1
  %39 = getelementptr inbounds nuw %struct.Derivation, ptr %38, i32 0, i32 2
  %40 = load i64, ptr %39, align 8
  %41 = getelementptr inbounds nuw %struct.Derivation, ptr %37, i64 %32
  %42 = getelementptr inbounds nuw %struct.Derivation, ptr %41, i32 0, i32 3
  store i64 %40, ptr %42, align 8
  %43 = load ptr, ptr %3, align 8
  %44 = getelementptr inbounds nuw %struct.Derivation, ptr %43, i64 %1
  %45 = getelementptr inbounds nuw %struct.Derivation, ptr %44, i32 0, i32 2
  store i64 %32, ptr %45, align 8
  br label %46
46:
  %.027 = phi i64 [ %32, %31 ], [ %.0, %.critedge ]
  ret i64 %.027
}
define void @checkReadOnly(ptr %0, ptr %1, ptr %2) noinline {
  %4 = alloca [160 x i8], align 16
  %5 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %6 = load ptr, ptr %5, align 8
  %7 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 3
  %8 = load i64, ptr %7, align 8
  %9 = and i64 %8, 1048575
  br label %10
10:
  %.044 = phi i64 [ %9, %3 ], [ %17, %15 ]
  %11 = load ptr, ptr %5, align 8
  %12 = getelementptr inbounds nuw %struct.Derivation, ptr %11, i64 %.044
  %13 = load i64, ptr %12, align 8
  %14 = icmp ugt i64 %13, %8
  br i1 %14, label %15, label %resolve.exit
15:
  %16 = getelementptr inbounds nuw %struct.Derivation, ptr %12, i32 0, i32 1
  %17 = load i64, ptr %16, align 8
  br label %10
resolve.exit:
  %18 = getelementptr inbounds nuw %struct.Derivation, ptr %6, i64 %.044
  %19 = getelementptr inbounds nuw %struct.Derivation, ptr %18, i32 0, i32 6
  %20 = load i64, ptr %19, align 8
  br label %21
21:
  %.043 = phi i64 [ %20, %resolve.exit ], [ %60, %getParent.exit ]
  %22 = icmp ne i64 %.043, 0
  br i1 %22, label %isLive.exit, label %.critedge
isLive.exit:
  %23 = load ptr, ptr %5, align 8
  %24 = and i64 %.043, 1048575
  %25 = getelementptr inbounds nuw %struct.Derivation, ptr %23, i64 %24
  %26 = load i64, ptr %25, align 8
  %27 = and i64 %.043, -1048576
  %28 = icmp eq i64 %26, %27
  br i1 %28, label %29, label %.critedge
29:
  %30 = load ptr, ptr %5, align 8
  %31 = and i64 %.043, 1048575
  %32 = getelementptr inbounds nuw %struct.Derivation, ptr %30, i64 %31
  %33 = getelementptr inbounds nuw %struct.Derivation, ptr %32, i32 0, i32 4
  %34 = load ptr, ptr %33, align 8
  %35 = load i8, ptr %34, align 1
  %36 = trunc i8 %35 to i1
  br i1 %36, label %42, label %37
37:
  %38 = load i64, ptr %1, align 8
  %39 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %4, i64 160, ptr @.str.5, ptr %2, i64 %38)
  %40 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 4
  %41 = load ptr, ptr %40, align 8
  call void @report(ptr %34, ptr %41, ptr %4, ptr null, ptr null)
  br label %42
42:
  %43 = load ptr, ptr %5, align 8
  %44 = getelementptr inbounds nuw %struct.Derivation, ptr %43, i64 %31
  %45 = load i64, ptr %44, align 8
  %46 = getelementptr inbounds nuw %struct.Derivation, ptr %44, i32 0, i32 1
  %47 = load i64, ptr %46, align 8
  %48 = or i64 %45, %47
  %49 = and i64 %48, 1048575
  br label %50
50:
  %.0 = phi i64 [ %49, %42 ], [ %57, %55 ]
  %51 = load ptr, ptr %5, align 8
  %52 = getelementptr inbounds nuw %struct.Derivation, ptr %51, i64 %.0
  %53 = load i64, ptr %52, align 8
  %54 = icmp ugt i64 %53, %48
  br i1 %54, label %55, label %getParent.exit
55:
  %56 = getelementptr inbounds nuw %struct.Derivation, ptr %52, i32 0, i32 1
  %57 = load i64, ptr %56, align 8
  br label %50
getParent.exit:
  %58 = getelementptr inbounds nuw %struct.Derivation, ptr %43, i64 %.0
  %59 = getelementptr inbounds nuw %struct.Derivation, ptr %58, i32 0, i32 6
  %60 = load i64, ptr %59, align 8
  br label %21
.critedge:
  ret void
}
declare i32 @snprintf(ptr, i64, ptr, ...)
define void @checkExclusive(ptr %0, ptr %1) noinline {
  %3 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 3
  %4 = load i64, ptr %3, align 8
  %5 = and i64 %4, 1048575
  br label %6
6:
  %.038 = phi i64 [ %5, %2 ], [ %14, %12 ]
  %7 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %8 = load ptr, ptr %7, align 8
  %9 = getelementptr inbounds nuw %struct.Derivation, ptr %8, i64 %.038
  %10 = load i64, ptr %9, align 8
  %11 = icmp ugt i64 %10, %4
  br i1 %11, label %12, label %resolve.exit
12:
  %13 = getelementptr inbounds nuw %struct.Derivation, ptr %9, i32 0, i32 1
  %14 = load i64, ptr %13, align 8
  br label %6
resolve.exit:
  %15 = icmp ne i64 %.038, 1
  br i1 %15, label %16, label %forEachCell.exit
16:
  %17 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 16
  %18 = load i64, ptr %1, align 8
  %19 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 1
  %20 = load i64, ptr %19, align 8
  %21 = add i64 %18, %20
  br label %22
22:
  %.0 = phi i64 [ %18, %16 ], [ %.1, %28 ]
  %23 = icmp ult i64 %.0, %21
  br i1 %23, label %clipToPage.8.exit, label %forEachCell.exit
clipToPage.8.exit:
  %24 = or i64 %.0, 1023
  %25 = add i64 %24, 1
  %26 = icmp ult i64 %25, %21
  %. = select i1 %26, i64 %25, i64 %21
  %27 = call ptr @getPage(ptr %0, ptr %17, i64 %.0, i64 %.)
  br label %28
28:
  %.1 = phi i64 [ %.0, %clipToPage.8.exit ], [ %143, %visitCell.exit ]
  %29 = icmp ult i64 %.1, %.
  br i1 %29, label %30, label %22
30:
  %31 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 2
  %32 = load i64, ptr %31, align 8
  %33 = and i64 %32, 1
  br label %34
34:
  %.0.i = phi i64 [ 0, %30 ], [ %80, %79 ]
  %35 = icmp ule i64 %.0.i, 1
  br i1 %35, label %36, label %81
36:
  %37 = getelementptr inbounds nuw %struct.Page, ptr %27, i32 0, i32 2
  %38 = getelementptr inbounds nuw [4 x ptr], ptr %37, i64 0, i64 %.0.i
  %39 = load ptr, ptr %38, align 8
  %40 = icmp ne ptr %39, null
  br i1 %40, label %41, label %findCell.exit2.i
41:
  %42 = and i64 %.1, 1023
  %43 = getelementptr inbounds nuw %struct.Page, ptr %27, i32 0, i32 1
  %44 = load i64, ptr %43, align 8
  %45 = lshr i64 %42, %44
  %46 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %39, i64 %45
  br label %findCell.exit2.i
findCell.exit2.i:
  %47 = phi ptr [ %46, %41 ], [ null, %36 ]
  %48 = icmp ne ptr %47, null
  br i1 %48, label %49, label %52
49:
  %50 = load i64, ptr %47, align 8
  %51 = call i64 @findSeparator(ptr %0, i64 %50, i64 %.038)
  br label %52
52:
  %53 = phi i64 [ %51, %49 ], [ 0, %findCell.exit2.i ]
  %54 = icmp ne i64 %53, 0
  br i1 %54, label %55, label %79
55:
  %56 = icmp eq i64 %.0.i, 1
  %57 = icmp eq i64 %33, 1
  %or.cond = select i1 %56, i1 true, i1 %57
  br i1 %or.cond, label %58, label %61
58:
  %59 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %47, i32 0, i32 1
  %60 = load ptr, ptr %59, align 8
  call void @reportAlias(ptr %0, i64 %53, ptr %60, i64 %.0.i, ptr %1, i64 %.1)
  br label %79
61:
  %62 = call zeroext i1 @derivesFrom(ptr %0, i64 %.038, i64 %53)
  br i1 %62, label %63, label %66
63:
  %64 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 4
  %65 = load ptr, ptr %64, align 8
  br label %69
66:
  %67 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %47, i32 0, i32 1
  %68 = load ptr, ptr %67, align 8
  br label %69
69:
  %70 = phi ptr [ %65, %63 ], [ %68, %66 ]
  br i1 %62, label %71, label %74
71:
  %72 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %47, i32 0, i32 1
  %73 = load ptr, ptr %72, align 8
  br label %77
74:
  %75 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 4
  %76 = load ptr, ptr %75, align 8
  br label %77
77:
  %78 = phi ptr [ %73, %71 ], [ %76, %74 ]
  call void @freeze(ptr %0, ptr %27, i64 %.1, i64 %53, ptr %70, ptr %78)
  br label %79
79:
  %80 = add i64 %.0.i, 1
  br label %34
81:
  %82 = getelementptr inbounds nuw %struct.Page, ptr %27, i32 0, i32 2
  %83 = getelementptr inbounds nuw [4 x ptr], ptr %82, i64 0, i64 2
  %84 = load ptr, ptr %83, align 8
  %85 = icmp ne ptr %84, null
  br i1 %85, label %86, label %findCell.exit1.i
86:
  %87 = and i64 %.1, 1023
  %88 = getelementptr inbounds nuw %struct.Page, ptr %27, i32 0, i32 1
  %89 = load i64, ptr %88, align 8
  %90 = lshr i64 %87, %89
  %91 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %84, i64 %90
  br label %findCell.exit1.i
findCell.exit1.i:
  %92 = phi ptr [ %91, %86 ], [ null, %81 ]
  %93 = icmp eq i64 %33, 1
  %94 = icmp ne ptr %92, null
  %or.cond39 = select i1 %93, i1 %94, i1 false
  br i1 %or.cond39, label %95, label %.critedge
95:
  %96 = load i64, ptr %92, align 8
  %97 = icmp ne i64 %96, 0
  br i1 %97, label %isLive.exit.i, label %.critedge
isLive.exit.i:
  %98 = load ptr, ptr %7, align 8
  %99 = and i64 %96, 1048575
  %100 = getelementptr inbounds nuw %struct.Derivation, ptr %98, i64 %99
  %101 = load i64, ptr %100, align 8
  %102 = and i64 %96, -1048576
  %103 = icmp eq i64 %101, %102
  br i1 %103, label %104, label %.critedge
104:
  %105 = load i64, ptr %92, align 8
  %106 = and i64 %105, 1048575
  %107 = call zeroext i1 @derivesFrom(ptr %0, i64 %.038, i64 %106)
  br i1 %107, label %108, label %findCell.exit.i
108:
  %109 = getelementptr inbounds nuw [4 x ptr], ptr %82, i64 0, i64 3
  %110 = load ptr, ptr %109, align 8
  %111 = icmp ne ptr %110, null
  br i1 %111, label %112, label %findCell.exit.i
112:
  %113 = and i64 %.1, 1023
  %114 = getelementptr inbounds nuw %struct.Page, ptr %27, i32 0, i32 1
  %115 = load i64, ptr %114, align 8
  %116 = lshr i64 %113, %115
  %117 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %110, i64 %116
  br label %findCell.exit.i
findCell.exit.i:
  %.0102.i = phi ptr [ %92, %104 ], [ %117, %112 ], [ null, %108 ]
  %118 = load ptr, ptr %7, align 8
  %119 = getelementptr inbounds nuw %struct.Derivation, ptr %118, i64 %106
  %120 = getelementptr inbounds nuw %struct.Derivation, ptr %119, i32 0, i32 4
  %121 = load ptr, ptr %120, align 8
  %122 = load i8, ptr %121, align 1
  %123 = trunc i8 %122 to i1
  br i1 %123, label %.critedge, label %124
124:
  %125 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %.0102.i, i32 0, i32 1
  %126 = load ptr, ptr %125, align 8
  call void @reportAlias(ptr %0, i64 %106, ptr %126, i64 0, ptr %1, i64 %.1)
  br label %.critedge
.critedge:
  %127 = getelementptr inbounds nuw [4 x ptr], ptr %82, i64 0, i64 %33
  %128 = load ptr, ptr %127, align 8
  %129 = icmp ne ptr %128, null
  br i1 %129, label %visitCell.exit, label %130
130:
  call void @addPlane(ptr %0, ptr %27, i64 %33)
  br label %visitCell.exit
visitCell.exit:
  %131 = load ptr, ptr %127, align 8
  %132 = and i64 %.1, 1023
  %133 = getelementptr inbounds nuw %struct.Page, ptr %27, i32 0, i32 1
  %134 = load i64, ptr %133, align 8
  %135 = lshr i64 %132, %134
  %136 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %131, i64 %135
  %137 = load i64, ptr %0, align 8
  %138 = or i64 %137, %.038
  %139 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 4
  %140 = load ptr, ptr %139, align 8
  store i64 %138, ptr %136, align 8
  %.sroa.2.0..sroa_idx.i = getelementptr inbounds i8, ptr %136, i64 8
  store ptr %140, ptr %.sroa.2.0..sroa_idx.i, align 8
  %141 = load i64, ptr %133, align 8
  %142 = shl i64 1, %141
  %143 = add i64 %.1, %142
  br label %28
forEachCell.exit:
  ret void
}
define internal i64 @findSeparator(ptr %0, i64 %1, i64 %2) {
  %4 = alloca i64, align 8
  %5 = alloca i64, align 8
  store i64 %2, ptr %4, align 8
  %6 = icmp ne i64 %1, 0
  br i1 %6, label %7, label %57
7:
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %9 = load ptr, ptr %8, align 8
  %10 = and i64 %1, 1048575
  br label %11
11:
  %.038 = phi i64 [ %10, %7 ], [ %18, %16 ]
  %12 = load ptr, ptr %8, align 8
  %13 = getelementptr inbounds nuw %struct.Derivation, ptr %12, i64 %.038
  %14 = load i64, ptr %13, align 8
  %15 = icmp ugt i64 %14, %1
  br i1 %15, label %16, label %resolve.exit
16:
  %17 = getelementptr inbounds nuw %struct.Derivation, ptr %13, i32 0, i32 1
  %18 = load i64, ptr %17, align 8
  br label %11
resolve.exit:
  store i64 %.038, ptr %5, align 8
  br label %19
19:
  %.039 = phi i64 [ 0, %resolve.exit ], [ %.1, %getParent.exit ]
  %.0.41 = load i64, ptr %4, align 8
  %.0. = load i64, ptr %5, align 8
  %20 = icmp ne i64 %.0.41, %.0.
  br i1 %20, label %21, label %57
21:
  %22 = getelementptr inbounds nuw %struct.Derivation, ptr %9, i64 %.0.41
  %23 = load i64, ptr %22, align 8
  %24 = getelementptr inbounds nuw %struct.Derivation, ptr %9, i64 %.0.
  %25 = load i64, ptr %24, align 8
  %26 = icmp ugt i64 %23, %25
  %. = select i1 %26, ptr %4, ptr %5
  %27 = load i64, ptr %., align 8
  %28 = getelementptr inbounds nuw %struct.Derivation, ptr %9, i64 %27
  %29 = load i64, ptr %28, align 8
  %30 = icmp ule i64 %29, %1
  br i1 %30, label %31, label %40
31:
  %32 = getelementptr inbounds nuw %struct.Derivation, ptr %28, i32 0, i32 5
  %33 = load i8, ptr %32, align 8
  %34 = trunc i8 %33 to i1
  br i1 %34, label %35, label %40
35:
  %36 = getelementptr inbounds nuw %struct.Derivation, ptr %28, i32 0, i32 4
  %37 = load ptr, ptr %36, align 8
  %38 = load i8, ptr %37, align 1
  %39 = trunc i8 %38 to i1
  %spec.select = select i1 %39, i64 %.039, i64 %27
  br label %40
40:
  %.1 = phi i64 [ %spec.select, %35 ], [ %.039, %21 ], [ %.039, %31 ]
  %41 = load i64, ptr %., align 8
  %42 = load ptr, ptr %8, align 8
  %43 = getelementptr inbounds nuw %struct.Derivation, ptr %42, i64 %41
  %44 = load i64, ptr %43, align 8
  %45 = getelementptr inbounds nuw %struct.Derivation, ptr %43, i32 0, i32 1
  %46 = load i64, ptr %45, align 8
  %47 = or i64 %44, %46
  %48 = and i64 %47, 1048575
  br label %49
49:
  %.0 = phi i64 [ %48, %40 ], [ %56, %54 ]
  %50 = load ptr, ptr %8, align 8
  %51 = getelementptr inbounds nuw %struct.Derivation, ptr %50, i64 %.0
  %52 = load i64, ptr %51, align 8
  %53 = icmp ugt i64 %52, %47
  br i1 %53, label %54, label %getParent.exit
54:
  %55 = getelementptr inbounds nuw %struct.Derivation, ptr %51, i32 0, i32 1
  %56 = load i64, ptr %55, align 8
  br label %49
getParent.exit:
  store i64 %.0, ptr %., align 8
  br label %19
57:
  %.040 = phi i64 [ 0, %3 ], [ %.039, %19 ]
  ret i64 %.040
}
define internal void @reportAlias(ptr %0, i64 %1, ptr %2, i64 %3, ptr %4, i64 %5) noinline {
  %7 = alloca [160 x i8], align 16
  %8 = alloca [160 x i8], align 16
  %9 = getelementptr inbounds nuw %struct.Access, ptr %4, i32 0, i32 3
  %10 = load i64, ptr %9, align 8
  %11 = and i64 %10, 1048575
  br label %12
12:
  %.0 = phi i64 [ %11, %6 ], [ %20, %18 ]
  %13 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %14 = load ptr, ptr %13, align 8
  %15 = getelementptr inbounds nuw %struct.Derivation, ptr %14, i64 %.0
  %16 = load i64, ptr %15, align 8
  %17 = icmp ugt i64 %16, %10
  br i1 %17, label %18, label %resolve.exit
18:
  %19 = getelementptr inbounds nuw %struct.Derivation, ptr %15, i32 0, i32 1
  %20 = load i64, ptr %19, align 8
  br label %12
resolve.exit:
  %21 = call zeroext i1 @derivesFrom(ptr %0, i64 %.0, i64 %1)
  switch i64 %3, label %22 [
    i64 0, label %describeMode.10.exit1
    i64 1, label %23
    i64 2, label %switch.edge
  ]
switch.edge:
  br label %describeMode.10.exit1
22:
  br label %describeMode.10.exit1
23:
  br label %describeMode.10.exit1
describeMode.10.exit1:
  %24 = phi ptr [ @.str.6, %resolve.exit ], [ @.str.9, %22 ], [ @.str.8, %switch.edge ], [ @.str.7, %23 ]
  %25 = select i1 %21, ptr @.str.4.11, ptr @.str.5.12
  %26 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %7, i64 160, ptr @.str.3.9, ptr %24, i64 %5, ptr %25)
  %27 = getelementptr inbounds nuw %struct.Access, ptr %4, i32 0, i32 2
  %28 = load i64, ptr %27, align 8
  switch i64 %28, label %29 [
    i64 0, label %describeMode.10.exit
    i64 1, label %30
    i64 2, label %switch.edge30
  ]
switch.edge30:
  br label %describeMode.10.exit
29:
  br label %describeMode.10.exit
30:
  br label %describeMode.10.exit
describeMode.10.exit:
  %31 = phi ptr [ @.str.6, %describeMode.10.exit1 ], [ @.str.9, %29 ], [ @.str.8, %switch.edge30 ], [ @.str.7, %30 ]
  %32 = select i1 %21, ptr @.str.5.12, ptr @.str.4.11
  %33 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %8, i64 160, ptr @.str.3.9, ptr %31, i64 %5, ptr %32)
  %34 = load ptr, ptr %13, align 8
  %35 = getelementptr inbounds nuw %struct.Derivation, ptr %34, i64 %1
  %36 = getelementptr inbounds nuw %struct.Derivation, ptr %35, i32 0, i32 4
  %37 = load ptr, ptr %36, align 8
  %38 = getelementptr inbounds nuw %struct.Access, ptr %4, i32 0, i32 4
  %39 = load ptr, ptr %38, align 8
  call void @report(ptr %37, ptr %2, ptr %7, ptr %39, ptr %8)
  ret void
}
define internal zeroext i1 @derivesFrom(ptr %0, i64 %1, i64 %2) {
  br label %getParent.exit
getParent.exit:
  %.020 = phi i64 [ %1, %3 ], [ %.0, %16 ]
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw %struct.Derivation, ptr %5, i64 %.020
  %7 = load i64, ptr %6, align 8
  %8 = getelementptr inbounds nuw %struct.Derivation, ptr %5, i64 %2
  %9 = load i64, ptr %8, align 8
  %10 = icmp ugt i64 %7, %9
  br i1 %10, label %11, label %24
11:
  %12 = getelementptr inbounds nuw %struct.Derivation, ptr %6, i32 0, i32 1
  %13 = load i64, ptr %12, align 8
  %14 = or i64 %7, %13
  %15 = and i64 %14, 1048575
  br label %16
16:
  %.0 = phi i64 [ %15, %11 ], [ %23, %21 ]
  %17 = load ptr, ptr %4, align 8
  %18 = getelementptr inbounds nuw %struct.Derivation, ptr %17, i64 %.0
  %19 = load i64, ptr %18, align 8
  %20 = icmp ugt i64 %19, %14
  br i1 %20, label %21, label %getParent.exit
21:
  %22 = getelementptr inbounds nuw %struct.Derivation, ptr %18, i32 0, i32 1
  %23 = load i64, ptr %22, align 8
  br label %16
24:
  %25 = icmp eq i64 %.020, %2
  ret i1 %25
}
define internal void @freeze(ptr %0, ptr %1, i64 %2, i64 %3, ptr %4, ptr %5) {
  %7 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 2
  %8 = getelementptr inbounds nuw [4 x ptr], ptr %7, i64 0, i64 2
  %9 = load ptr, ptr %8, align 8
  %10 = icmp ne ptr %9, null
  br i1 %10, label %getCell.exit1, label %11
11:
  call void @addPlane(ptr %0, ptr %1, i64 2)
  br label %getCell.exit1
getCell.exit1:
  %12 = load ptr, ptr %8, align 8
  %13 = and i64 %2, 1023
  %14 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  %15 = load i64, ptr %14, align 8
  %16 = lshr i64 %13, %15
  %17 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %12, i64 %16
  %18 = getelementptr inbounds nuw [4 x ptr], ptr %7, i64 0, i64 3
  %19 = load ptr, ptr %18, align 8
  %20 = icmp ne ptr %19, null
  br i1 %20, label %getCell.exit, label %21
21:
  call void @addPlane(ptr %0, ptr %1, i64 3)
  br label %getCell.exit
getCell.exit:
  %22 = load ptr, ptr %18, align 8
  %23 = load i64, ptr %14, align 8
  %24 = lshr i64 %13, %23
  %25 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %22, i64 %24
  %26 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %27 = load ptr, ptr %26, align 8
  %28 = getelementptr inbounds nuw %struct.Derivation, ptr %27, i64 %3
  %29 = load i64, ptr %28, align 8
  %30 = or i64 %29, %3
  %31 = load i64, ptr %17, align 8
  %32 = icmp ne i64 %31, 0
  br i1 %32, label %isLive.exit, label %.critedge
isLive.exit:
  %33 = and i64 %31, 1048575
  %34 = getelementptr inbounds nuw %struct.Derivation, ptr %27, i64 %33
  %35 = load i64, ptr %34, align 8
  %36 = and i64 %31, -1048576
  %37 = icmp eq i64 %35, %36
  br i1 %37, label %38, label %.critedge
38:
  %39 = load i64, ptr %17, align 8
  %40 = icmp ule i64 %39, %30
  br i1 %40, label %42, label %.critedge
.critedge:
  store i64 %30, ptr %17, align 8
  %.sroa.2.0..sroa_idx = getelementptr inbounds i8, ptr %17, i64 8
  store ptr %4, ptr %.sroa.2.0..sroa_idx, align 8
  %41 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %25, i32 0, i32 1
  store ptr %5, ptr %41, align 8
  br label %42
42:
  ret void
}
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define zeroext i1 @passesDerivations(ptr %0, i64 %1, i64 %2, i64 %3, i64 %4, ptr %5) {
  %7 = and i64 %4, 1048575
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %9 = load ptr, ptr %8, align 8
  %10 = getelementptr inbounds nuw %struct.Derivation, ptr %9, i64 %7
  %11 = load i64, ptr %10, align 8
  %12 = icmp ugt i64 %11, %4
  %13 = icmp eq i64 %7, 1
  %or.cond = or i1 %12, %13
  br i1 %or.cond, label %95, label %14
14:
  %15 = icmp eq i64 %3, 1
  br i1 %15, label %16, label %20
16:
  %17 = getelementptr inbounds nuw %struct.Derivation, ptr %10, i32 0, i32 6
  %18 = load i64, ptr %17, align 8
  %19 = icmp ne i64 %18, 0
  br i1 %19, label %95, label %20
20:
  %21 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 11
  %22 = load i64, ptr %21, align 8
  %23 = icmp ne i64 %22, 0
  br i1 %23, label %24, label %95
24:
  %25 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 16
  %26 = load ptr, ptr %25, align 8
  %27 = icmp ne ptr %26, null
  br i1 %27, label %28, label %findPageOfCell.exit
28:
  %29 = lshr i64 %1, 10
  %30 = add i64 %29, 1
  %31 = mul i64 %30, -7046029254386353131
  %32 = lshr i64 %31, 32
  %33 = getelementptr inbounds nuw %struct.Shadow, ptr %25, i32 0, i32 1
  %34 = load i64, ptr %33, align 8
  %35 = sub i64 %34, 1
  %36 = and i64 %32, %35
  br label %37
37:
  %.060 = phi i64 [ %36, %28 ], [ %48, %44 ]
  %38 = load ptr, ptr %25, align 8
  %39 = getelementptr inbounds nuw %struct.Page, ptr %38, i64 %.060
  %40 = load i64, ptr %39, align 8
  %41 = icmp ne i64 %40, %30
  br i1 %41, label %42, label %49
42:
  %43 = icmp ne i64 %40, 0
  br i1 %43, label %44, label %findPageOfCell.exit
44:
  %45 = add i64 %.060, 1
  %46 = load i64, ptr %33, align 8
  %47 = sub i64 %46, 1
  %48 = and i64 %45, %47
  br label %37
49:
  %50 = getelementptr inbounds nuw %struct.Page, ptr %39, i32 0, i32 1
  %51 = load i64, ptr %50, align 8
  %52 = shl i64 1, %51
  %53 = icmp eq i64 %2, %52
  br i1 %53, label %54, label %58
54:
  %55 = sub i64 %2, 1
  %56 = and i64 %1, %55
  %57 = icmp ne i64 %56, 0
  br i1 %57, label %58, label %findPageOfCell.exit
58:
  br label %findPageOfCell.exit
findPageOfCell.exit:
  %.0 = phi ptr [ null, %24 ], [ null, %42 ], [ null, %58 ], [ %39, %54 ]
  %59 = icmp ne ptr %.0, null
  br i1 %59, label %60, label %95
60:
  %61 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 2
  %62 = getelementptr inbounds nuw [4 x ptr], ptr %61, i64 0, i64 %3
  %63 = load ptr, ptr %62, align 8
  %64 = icmp ne ptr %63, null
  br i1 %64, label %65, label %95
65:
  %66 = getelementptr inbounds [4 x ptr], ptr %61, i64 0, i64 2
  %67 = load ptr, ptr %66, align 8
  %68 = icmp ne ptr %67, null
  br i1 %68, label %95, label %69
69:
  %70 = and i64 %1, 1023
  %71 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 1
  %72 = load i64, ptr %71, align 8
  %73 = lshr i64 %70, %72
  br label %74
74:
  %.062 = phi i64 [ 0, %69 ], [ %89, %88 ]
  %75 = icmp ule i64 %.062, 1
  br i1 %75, label %76, label %90
76:
  %77 = getelementptr inbounds nuw [4 x ptr], ptr %61, i64 0, i64 %.062
  %78 = load ptr, ptr %77, align 8
  %79 = icmp ne ptr %78, null
  br i1 %79, label %80, label %83
80:
  %81 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %78, i64 %73
  %82 = load i64, ptr %81, align 8
  br label %83
83:
  %84 = phi i64 [ %82, %80 ], [ 0, %76 ]
  %85 = icmp ne i64 %84, 0
  %86 = and i64 %84, 1048575
  %87 = icmp ne i64 %86, %7
  %or.cond64 = and i1 %85, %87
  br i1 %or.cond64, label %95, label %88
88:
  %89 = add i64 %.062, 1
  br label %74
90:
  %91 = load ptr, ptr %62, align 8
  %92 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %91, i64 %73
  %93 = load i64, ptr %0, align 8
  %94 = or i64 %93, %7
  store i64 %94, ptr %92, align 8
  %.sroa.2.0..sroa_idx = getelementptr inbounds i8, ptr %92, i64 8
  store ptr %5, ptr %.sroa.2.0..sroa_idx, align 8
  br label %95
95:
  %.061 = phi i1 [ false, %6 ], [ true, %20 ], [ false, %findPageOfCell.exit ], [ true, %90 ], [ false, %16 ], [ false, %65 ], [ false, %60 ], [ false, %83 ]
  ret i1 %.061
}
define void @iterate(ptr %0, i64 %1, i64 %2, ptr %3, i64 %4, i64 %5) noinline {
  %7 = trunc i64 %1 to i32
  %8 = zext i32 %7 to i64
  %9 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %10 = load i64, ptr %9, align 8
  %11 = icmp uge i64 %8, %10
  br i1 %11, label %19, label %12
12:
  %13 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %14 = load ptr, ptr %13, align 8
  %15 = getelementptr inbounds nuw %struct.Loop, ptr %14, i64 %8
  %16 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 3
  %17 = load i64, ptr %16, align 8
  %18 = icmp ne i64 %17, %2
  br i1 %18, label %19, label %20
19:
  call void @startLoop(ptr %0, i64 %8, i64 %2, ptr %3, i64 %4, i64 %5)
  br label %47
20:
  %21 = load i64, ptr %0, align 8
  %22 = add i64 %21, 1048576
  store i64 %22, ptr %0, align 8
  %23 = icmp eq i64 %22, 0
  br i1 %23, label %24, label %tick.15.exit
24:
  call void @giveUp(ptr @.str.1.16)
  unreachable
tick.15.exit:
  %25 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 1
  %26 = load i64, ptr %25, align 8
  %27 = sub i64 %22, %26
  %28 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 9
  %29 = load i64, ptr %28, align 8
  %30 = icmp ne i64 %29, 0
  br i1 %30, label %31, label %39
31:
  %32 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 8
  %33 = load ptr, ptr %32, align 8
  %34 = sub i64 %29, 1
  %35 = getelementptr inbounds nuw %struct.Run, ptr %33, i64 %34
  %36 = getelementptr inbounds nuw %struct.Run, ptr %35, i32 0, i32 1
  %37 = load i64, ptr %36, align 8
  %38 = icmp ne i64 %37, %27
  br i1 %38, label %39, label %40
39:
  call void @addRun(ptr %0, ptr %15, i64 %27)
  br label %40
40:
  %41 = load i64, ptr %0, align 8
  store i64 %41, ptr %25, align 8
  %42 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 7
  store i64 %5, ptr %42, align 8
  %43 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 5
  %44 = load i64, ptr %43, align 8
  %45 = add i64 %44, 1
  store i64 %45, ptr %43, align 8
  %46 = add i64 %8, 1
  store i64 %46, ptr %9, align 8
  br label %47
47:
  ret void
}
define internal void @startLoop(ptr %0, i64 %1, i64 %2, ptr %3, i64 %4, i64 %5) noinline {
  br label %7
7:
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 3
  %9 = load i64, ptr %8, align 8
  %10 = icmp uge i64 %1, %9
  br i1 %10, label %11, label %15
11:
  %12 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %13 = load ptr, ptr %12, align 8
  %14 = call ptr @grow(ptr %13, ptr %8, i64 88)
  store ptr %14, ptr %12, align 8
  br label %7
15:
  %16 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %17 = load ptr, ptr %16, align 8
  %18 = getelementptr inbounds nuw %struct.Loop, ptr %17, i64 %1
  %19 = load i64, ptr %0, align 8
  %20 = add i64 %19, 1048576
  store i64 %20, ptr %0, align 8
  %21 = icmp eq i64 %20, 0
  br i1 %21, label %22, label %tick.15.exit
22:
  call void @giveUp(ptr @.str.1.16)
  unreachable
tick.15.exit:
  %23 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 1
  store i64 %20, ptr %23, align 8
  store i64 %20, ptr %18, align 8
  %24 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 3
  store i64 %2, ptr %24, align 8
  %25 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 4
  store ptr %3, ptr %25, align 8
  %26 = icmp ne ptr %3, null
  br i1 %26, label %27, label %30
27:
  %28 = load i8, ptr %3, align 1
  %29 = trunc i8 %28 to i1
  br i1 %29, label %30, label %31
30:
  br label %31
31:
  %32 = phi i64 [ 0, %30 ], [ %4, %27 ]
  %33 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 2
  store i64 %32, ptr %33, align 8
  %34 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 9
  store i64 0, ptr %34, align 8
  %35 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 5
  store i64 0, ptr %35, align 8
  %36 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 7
  store i64 %5, ptr %36, align 8
  %37 = getelementptr inbounds nuw %struct.Loop, ptr %18, i32 0, i32 6
  store i64 %5, ptr %37, align 8
  %38 = add i64 %1, 1
  %39 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  store i64 %38, ptr %39, align 8
  ret void
}
define internal void @addRun(ptr %0, ptr %1, i64 %2) noinline {
  %4 = getelementptr inbounds nuw %struct.Loop, ptr %1, i32 0, i32 9
  %5 = load i64, ptr %4, align 8
  %6 = getelementptr inbounds nuw %struct.Loop, ptr %1, i32 0, i32 10
  %7 = load i64, ptr %6, align 8
  %8 = icmp eq i64 %5, %7
  br i1 %8, label %9, label %34
9:
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 18
  %11 = load i64, ptr %10, align 8
  %12 = udiv i64 %11, 16
  %13 = add i64 4096, %12
  %14 = icmp ult i64 %5, %13
  br i1 %14, label %15, label %19
15:
  %16 = getelementptr inbounds nuw %struct.Loop, ptr %1, i32 0, i32 8
  %17 = load ptr, ptr %16, align 8
  %18 = call ptr @grow(ptr %17, ptr %6, i64 24)
  store ptr %18, ptr %16, align 8
  br label %34
19:
  %20 = udiv i64 %5, 2
  store i64 %20, ptr %4, align 8
  br label %21
21:
  %.0 = phi i64 [ 0, %19 ], [ %33, %24 ]
  %22 = load i64, ptr %4, align 8
  %23 = icmp ult i64 %.0, %22
  br i1 %23, label %24, label %34
24:
  %25 = getelementptr inbounds nuw %struct.Loop, ptr %1, i32 0, i32 8
  %26 = load ptr, ptr %25, align 8
  %27 = getelementptr inbounds nuw %struct.Run, ptr %26, i64 %.0
  %28 = mul i64 2, %.0
  %29 = getelementptr inbounds nuw %struct.Run, ptr %26, i64 %28
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %27, ptr align 8 %29, i64 24, i1 false)
  %30 = load ptr, ptr %25, align 8
  %31 = getelementptr inbounds nuw %struct.Run, ptr %30, i64 %.0
  %32 = getelementptr inbounds nuw %struct.Run, ptr %31, i32 0, i32 1
  store i64 0, ptr %32, align 8
  %33 = add i64 %.0, 1
  br label %21
34:
  %35 = getelementptr inbounds nuw %struct.Loop, ptr %1, i32 0, i32 8
  %36 = load ptr, ptr %35, align 8
  %37 = load i64, ptr %4, align 8
  %38 = add i64 %37, 1
  store i64 %38, ptr %4, align 8
  %39 = getelementptr inbounds nuw %struct.Run, ptr %36, i64 %37
  %40 = getelementptr inbounds nuw %struct.Loop, ptr %1, i32 0, i32 1
  %41 = load i64, ptr %40, align 8
  %42 = getelementptr inbounds nuw %struct.Loop, ptr %1, i32 0, i32 5
  %43 = load i64, ptr %42, align 8
  store i64 %41, ptr %39, align 8
  %.sroa.2.0..sroa_idx = getelementptr inbounds i8, ptr %39, i64 8
  store i64 %2, ptr %.sroa.2.0..sroa_idx, align 8
  %.sroa.3.0..sroa_idx = getelementptr inbounds i8, ptr %39, i64 16
  store i64 %43, ptr %.sroa.3.0..sroa_idx, align 8
  ret void
}
define void @iterateInNest(ptr %0, i64 %1, i64 %2, ptr %3, i64 %4, i64 %5) {
  %7 = trunc i64 %1 to i32
  %8 = zext i32 %7 to i64
  %9 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %10 = load i64, ptr %9, align 8
  %11 = icmp uge i64 %8, %10
  br i1 %11, label %23, label %12
12:
  %13 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %14 = load ptr, ptr %13, align 8
  %15 = getelementptr inbounds nuw %struct.Loop, ptr %14, i64 %8
  %16 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 3
  %17 = load i64, ptr %16, align 8
  %18 = icmp ne i64 %17, %2
  br i1 %18, label %23, label %19
19:
  %20 = getelementptr inbounds nuw %struct.Loop, ptr %15, i32 0, i32 7
  %21 = load i64, ptr %20, align 8
  %22 = icmp ne i64 %21, %5
  br i1 %22, label %23, label %24
23:
  call void @iterate(ptr %0, i64 %1, i64 %2, ptr %3, i64 %4, i64 %5)
  br label %24
24:
  ret void
}
define void @checkIterations(ptr %0, ptr %1) {
  %3 = alloca %struct.Nest, align 8
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %5 = load ptr, ptr %4, align 8
  store ptr %5, ptr %3, align 8
  %6 = getelementptr inbounds nuw %struct.Nest, ptr %3, i32 0, i32 1
  %7 = load ptr, ptr %4, align 8
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %9 = load i64, ptr %8, align 8
  %10 = sub i64 %9, 1
  %11 = getelementptr inbounds nuw %struct.Loop, ptr %7, i64 %10
  store ptr %11, ptr %6, align 8
  %12 = getelementptr inbounds nuw %struct.Nest, ptr %3, i32 0, i32 2
  store i64 1, ptr %12, align 8
  %13 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 15
  call void @checkNest(ptr %0, ptr %1, ptr %13, ptr %3)
  ret void
}
define internal void @checkNest(ptr %0, ptr %1, ptr %2, ptr %3) noinline {
  %5 = load i64, ptr %1, align 8
  %6 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 1
  %7 = load i64, ptr %6, align 8
  %8 = add i64 %5, %7
  br label %9
9:
  %.0 = phi i64 [ %5, %4 ], [ %.1, %15 ]
  %10 = icmp ult i64 %.0, %8
  br i1 %10, label %clipToPage.21.exit, label %forEachCell.20.exit
clipToPage.21.exit:
  %11 = or i64 %.0, 1023
  %12 = add i64 %11, 1
  %13 = icmp ult i64 %12, %8
  %. = select i1 %13, i64 %12, i64 %8
  %14 = call ptr @getPage(ptr %0, ptr %2, i64 %.0, i64 %.)
  br label %15
15:
  %.1 = phi i64 [ %.0, %clipToPage.21.exit ], [ %149, %visitCell.19.exit ]
  %16 = icmp ult i64 %.1, %.
  br i1 %16, label %17, label %9
17:
  %18 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 2
  %19 = load i64, ptr %18, align 8
  switch i64 %19, label %20 [
    i64 0, label %describeMode.22.exit.i
    i64 1, label %21
    i64 2, label %switch.edge
  ]
switch.edge:
  br label %describeMode.22.exit.i
20:
  br label %describeMode.22.exit.i
21:
  br label %describeMode.22.exit.i
describeMode.22.exit.i:
  %22 = phi ptr [ @.str.2.31, %17 ], [ @.str.5.29, %20 ], [ @.str.4.28, %switch.edge ], [ @.str.3.30, %21 ]
  br label %23
23:
  %.0113.i = phi i64 [ 0, %describeMode.22.exit.i ], [ %89, %88 ]
  %24 = icmp ult i64 %.0113.i, 4
  br i1 %24, label %25, label %findConflicts.exit.i
25:
  %26 = load i64, ptr %18, align 8
  %27 = or i64 %.0113.i, %26
  %28 = and i64 %27, 1
  %29 = icmp ne i64 %28, 0
  br i1 %29, label %30, label %88
30:
  %31 = and i64 %.0113.i, %26
  %32 = and i64 %31, 2
  %33 = icmp ne i64 %32, 0
  br i1 %33, label %88, label %34
34:
  %35 = getelementptr inbounds nuw %struct.Page, ptr %14, i32 0, i32 2
  %36 = getelementptr inbounds nuw [4 x ptr], ptr %35, i64 0, i64 %.0113.i
  %37 = load ptr, ptr %36, align 8
  %38 = icmp ne ptr %37, null
  br i1 %38, label %39, label %findCell.25.exit.i
39:
  %40 = and i64 %.1, 1023
  %41 = getelementptr inbounds nuw %struct.Page, ptr %14, i32 0, i32 1
  %42 = load i64, ptr %41, align 8
  %43 = lshr i64 %40, %42
  %44 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %37, i64 %43
  br label %findCell.25.exit.i
findCell.25.exit.i:
  %45 = phi ptr [ %44, %39 ], [ null, %34 ]
  %46 = icmp ne ptr %45, null
  br i1 %46, label %47, label %findCarrier.exit.i
47:
  %48 = load i64, ptr %45, align 8
  %49 = getelementptr inbounds nuw %struct.Nest, ptr %3, i32 0, i32 1
  %50 = load ptr, ptr %49, align 8
  %51 = getelementptr inbounds nuw %struct.Loop, ptr %50, i32 0, i32 1
  %52 = load i64, ptr %51, align 8
  %53 = icmp uge i64 %48, %52
  br i1 %53, label %findCarrier.exit.i, label %54
54:
  %55 = load ptr, ptr %3, align 8
  %56 = load i64, ptr %55, align 8
  %57 = icmp ult i64 %48, %56
  br i1 %57, label %findCarrier.exit.i, label %58
58:
  %.0111.i = phi ptr [ %.0111.i., %64 ], [ %55, %54 ]
  %.0108.i = phi ptr [ %..0108.i, %64 ], [ %50, %54 ]
  %59 = ptrtoint ptr %.0108.i to i64
  %60 = ptrtoint ptr %.0111.i to i64
  %61 = sub i64 %59, %60
  %62 = sdiv exact i64 %61, 88
  %63 = icmp sgt i64 %62, 8
  br i1 %63, label %64, label %69
64:
  %65 = sdiv i64 %62, 2
  %66 = getelementptr inbounds %struct.Loop, ptr %.0111.i, i64 %65
  %67 = load i64, ptr %66, align 8
  %68 = icmp ult i64 %48, %67
  %.0111.i. = select i1 %68, ptr %.0111.i, ptr %66
  %..0108.i = select i1 %68, ptr %66, ptr %.0108.i
  br label %58
69:
  %.1109.i = phi ptr [ %73, %72 ], [ %.0108.i, %58 ]
  %70 = load i64, ptr %.1109.i, align 8
  %71 = icmp ult i64 %48, %70
  br i1 %71, label %72, label %74
72:
  %73 = getelementptr inbounds %struct.Loop, ptr %.1109.i, i32 -1
  br label %69
74:
  %75 = getelementptr inbounds nuw %struct.Loop, ptr %.1109.i, i32 0, i32 1
  %76 = load i64, ptr %75, align 8
  %77 = icmp ult i64 %48, %76
  br i1 %77, label %78, label %84
78:
  %79 = getelementptr inbounds nuw %struct.Loop, ptr %.1109.i, i32 0, i32 2
  %80 = load i64, ptr %79, align 8
  %81 = getelementptr inbounds nuw %struct.Nest, ptr %3, i32 0, i32 2
  %82 = load i64, ptr %81, align 8
  %83 = icmp eq i64 %80, %82
  br i1 %83, label %findCarrier.exit.i, label %84
84:
  br label %findCarrier.exit.i
findCarrier.exit.i:
  %85 = phi ptr [ %.1109.i, %78 ], [ null, %47 ], [ null, %54 ], [ null, %84 ], [ null, %findCell.25.exit.i ]
  %86 = icmp ne ptr %85, null
  br i1 %86, label %87, label %88
87:
  call void @reportConflict(ptr %85, ptr %45, i64 %.0113.i, ptr %1, ptr %22, i64 %.1)
  br label %88
88:
  %89 = add i64 %.0113.i, 1
  br label %23
findConflicts.exit.i:
  %90 = load i64, ptr %18, align 8
  %91 = getelementptr inbounds nuw %struct.Page, ptr %14, i32 0, i32 2
  %92 = getelementptr inbounds nuw [4 x ptr], ptr %91, i64 0, i64 %90
  %93 = load ptr, ptr %92, align 8
  %94 = icmp ne ptr %93, null
  br i1 %94, label %getCell.23.exit.i, label %95
95:
  call void @addPlane(ptr %0, ptr %14, i64 %90)
  br label %getCell.23.exit.i
getCell.23.exit.i:
  %96 = load ptr, ptr %92, align 8
  %97 = and i64 %.1, 1023
  %98 = getelementptr inbounds nuw %struct.Page, ptr %14, i32 0, i32 1
  %99 = load i64, ptr %98, align 8
  %100 = lshr i64 %97, %99
  %101 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %96, i64 %100
  %102 = load i64, ptr %18, align 8
  %103 = icmp eq i64 %102, 1
  br i1 %103, label %143, label %104
104:
  %105 = load i64, ptr %101, align 8
  %106 = getelementptr inbounds nuw %struct.Nest, ptr %3, i32 0, i32 1
  %107 = load ptr, ptr %106, align 8
  %108 = getelementptr inbounds nuw %struct.Loop, ptr %107, i32 0, i32 1
  %109 = load i64, ptr %108, align 8
  %110 = icmp uge i64 %105, %109
  br i1 %110, label %findCarrier.exit1.i, label %111
111:
  %112 = load ptr, ptr %3, align 8
  %113 = load i64, ptr %112, align 8
  %114 = icmp ult i64 %105, %113
  br i1 %114, label %findCarrier.exit1.i, label %115
115:
  %.0105.i = phi ptr [ %.0105.i., %121 ], [ %112, %111 ]
  %.0104.i = phi ptr [ %..0104.i, %121 ], [ %107, %111 ]
  %116 = ptrtoint ptr %.0104.i to i64
  %117 = ptrtoint ptr %.0105.i to i64
  %118 = sub i64 %116, %117
  %119 = sdiv exact i64 %118, 88
  %120 = icmp sgt i64 %119, 8
  br i1 %120, label %121, label %126
121:
  %122 = sdiv i64 %119, 2
  %123 = getelementptr inbounds %struct.Loop, ptr %.0105.i, i64 %122
  %124 = load i64, ptr %123, align 8
  %125 = icmp ult i64 %105, %124
  %.0105.i. = select i1 %125, ptr %.0105.i, ptr %123
  %..0104.i = select i1 %125, ptr %123, ptr %.0104.i
  br label %115
126:
  %.1.i = phi ptr [ %130, %129 ], [ %.0104.i, %115 ]
  %127 = load i64, ptr %.1.i, align 8
  %128 = icmp ult i64 %105, %127
  br i1 %128, label %129, label %131
129:
  %130 = getelementptr inbounds %struct.Loop, ptr %.1.i, i32 -1
  br label %126
131:
  %132 = getelementptr inbounds nuw %struct.Loop, ptr %.1.i, i32 0, i32 1
  %133 = load i64, ptr %132, align 8
  %134 = icmp ult i64 %105, %133
  br i1 %134, label %135, label %141
135:
  %136 = getelementptr inbounds nuw %struct.Loop, ptr %.1.i, i32 0, i32 2
  %137 = load i64, ptr %136, align 8
  %138 = getelementptr inbounds nuw %struct.Nest, ptr %3, i32 0, i32 2
  %139 = load i64, ptr %138, align 8
  %140 = icmp eq i64 %137, %139
  br i1 %140, label %findCarrier.exit1.i, label %141
141:
  br label %findCarrier.exit1.i
findCarrier.exit1.i:
  %.0.i = phi ptr [ null, %104 ], [ null, %111 ], [ null, %141 ], [ %.1.i, %135 ]
  %142 = icmp ne ptr %.0.i, null
  br i1 %142, label %visitCell.19.exit, label %143
143:
  %144 = load i64, ptr %0, align 8
  %145 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 4
  %146 = load ptr, ptr %145, align 8
  store i64 %144, ptr %101, align 8
  %.sroa.2.0..sroa_idx.i = getelementptr inbounds i8, ptr %101, i64 8
  store ptr %146, ptr %.sroa.2.0..sroa_idx.i, align 8
  br label %visitCell.19.exit
visitCell.19.exit:
  %147 = load i64, ptr %98, align 8
  %148 = shl i64 1, %147
  %149 = add i64 %.1, %148
  br label %15
forEachCell.20.exit:
  ret void
}
define internal void @reportConflict(ptr %0, ptr %1, i64 %2, ptr %3, ptr %4, i64 %5) noinline {
  %7 = alloca [160 x i8], align 16
  %8 = alloca [160 x i8], align 16
  %9 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 8
  %10 = load ptr, ptr %9, align 8
  %11 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 9
  %12 = load i64, ptr %11, align 8
  %13 = getelementptr inbounds nuw %struct.Run, ptr %10, i64 %12
  br label %14
14:
  %.0 = phi ptr [ %10, %6 ], [ %15, %17 ]
  %15 = getelementptr inbounds %struct.Run, ptr %.0, i64 1
  %16 = icmp ne ptr %15, %13
  br i1 %16, label %17, label %.critedge
17:
  %18 = load i64, ptr %15, align 8
  %19 = load i64, ptr %1, align 8
  %20 = icmp ule i64 %18, %19
  br i1 %20, label %14, label %.critedge
.critedge:
  %21 = getelementptr inbounds nuw %struct.Run, ptr %.0, i32 0, i32 1
  %22 = load i64, ptr %21, align 8
  %23 = icmp ne i64 %22, 0
  br i1 %23, label %24, label %37
24:
  %25 = getelementptr inbounds nuw %struct.Run, ptr %.0, i32 0, i32 2
  %26 = load i64, ptr %25, align 8
  %27 = load i64, ptr %1, align 8
  %28 = load i64, ptr %.0, align 8
  %29 = sub i64 %27, %28
  %30 = udiv i64 %29, %22
  %31 = add i64 %26, %30
  %32 = call i64 @nameIteration(ptr %0, i64 %31)
  switch i64 %2, label %33 [
    i64 0, label %describeMode.22.exit1
    i64 1, label %34
    i64 2, label %switch.edge
  ]
switch.edge:
  br label %describeMode.22.exit1
33:
  br label %describeMode.22.exit1
34:
  br label %describeMode.22.exit1
describeMode.22.exit1:
  %35 = phi ptr [ @.str.2.31, %24 ], [ @.str.5.29, %33 ], [ @.str.4.28, %switch.edge ], [ @.str.3.30, %34 ]
  %36 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %7, i64 160, ptr @.str.6.26, i64 %32, ptr %35, i64 %5)
  br label %55
37:
  %38 = getelementptr inbounds nuw %struct.Run, ptr %.0, i32 0, i32 2
  %39 = load i64, ptr %38, align 8
  %40 = call i64 @nameIteration(ptr %0, i64 %39)
  br i1 %16, label %41, label %44
41:
  %42 = getelementptr inbounds nuw %struct.Run, ptr %15, i32 0, i32 2
  %43 = load i64, ptr %42, align 8
  br label %47
44:
  %45 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 5
  %46 = load i64, ptr %45, align 8
  br label %47
47:
  %48 = phi i64 [ %43, %41 ], [ %46, %44 ]
  %49 = sub i64 %48, 1
  %50 = call i64 @nameIteration(ptr %0, i64 %49)
  switch i64 %2, label %51 [
    i64 0, label %describeMode.22.exit
    i64 1, label %52
    i64 2, label %switch.edge39
  ]
switch.edge39:
  br label %describeMode.22.exit
51:
  br label %describeMode.22.exit
52:
  br label %describeMode.22.exit
describeMode.22.exit:
  %53 = phi ptr [ @.str.2.31, %47 ], [ @.str.5.29, %51 ], [ @.str.4.28, %switch.edge39 ], [ @.str.3.30, %52 ]
  %54 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %7, i64 160, ptr @.str.7.27, i64 %40, i64 %50, ptr %53, i64 %5)
  br label %55
55:
  %56 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 5
  %57 = load i64, ptr %56, align 8
  %58 = call i64 @nameIteration(ptr %0, i64 %57)
  %59 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %8, i64 160, ptr @.str.6.26, i64 %58, ptr %4, i64 %5)
  %60 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 4
  %61 = load ptr, ptr %60, align 8
  %62 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %1, i32 0, i32 1
  %63 = load ptr, ptr %62, align 8
  %64 = getelementptr inbounds nuw %struct.Access, ptr %3, i32 0, i32 4
  %65 = load ptr, ptr %64, align 8
  call void @report(ptr %61, ptr %63, ptr %7, ptr %65, ptr %8)
  %66 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 2
  store i64 0, ptr %66, align 8
  ret void
}
define internal i64 @nameIteration(ptr %0, i64 %1) {
  %3 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 7
  %4 = load i64, ptr %3, align 8
  %5 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 6
  %6 = load i64, ptr %5, align 8
  %7 = sub nsw i64 %4, %6
  %8 = getelementptr inbounds nuw %struct.Loop, ptr %0, i32 0, i32 5
  %9 = load i64, ptr %8, align 8
  %10 = sdiv i64 %7, %9
  %11 = icmp ne i64 %10, 0
  %12 = mul nsw i64 %10, %1
  %13 = add nsw i64 %6, %12
  %14 = select i1 %11, i64 %13, i64 %1
  ret i64 %14
}
define void @checkGrouped(ptr %0, ptr %1, ptr %2, ptr %3) {
  %5 = alloca %struct.Nest, align 8
  store ptr %3, ptr %5, align 8
  %6 = getelementptr inbounds nuw %struct.Nest, ptr %5, i32 0, i32 1
  store ptr %3, ptr %6, align 8
  %7 = getelementptr inbounds nuw %struct.Nest, ptr %5, i32 0, i32 2
  store i64 2, ptr %7, align 8
  call void @checkNest(ptr %0, ptr %1, ptr %2, ptr %5)
  ret void
}
define zeroext i1 @passesIterations(ptr %0, i64 %1, i64 %2, i64 %3, ptr %4) {
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 15
  %7 = load ptr, ptr %6, align 8
  %8 = icmp ne ptr %7, null
  br i1 %8, label %9, label %findPageOfCell.34.exit
9:
  %10 = lshr i64 %1, 10
  %11 = add i64 %10, 1
  %12 = mul i64 %11, -7046029254386353131
  %13 = lshr i64 %12, 32
  %14 = getelementptr inbounds nuw %struct.Shadow, ptr %6, i32 0, i32 1
  %15 = load i64, ptr %14, align 8
  %16 = sub i64 %15, 1
  %17 = and i64 %13, %16
  br label %18
18:
  %.0100 = phi i64 [ %17, %9 ], [ %29, %25 ]
  %19 = load ptr, ptr %6, align 8
  %20 = getelementptr inbounds nuw %struct.Page, ptr %19, i64 %.0100
  %21 = load i64, ptr %20, align 8
  %22 = icmp ne i64 %21, %11
  br i1 %22, label %23, label %30
23:
  %24 = icmp ne i64 %21, 0
  br i1 %24, label %25, label %findPageOfCell.34.exit
25:
  %26 = add i64 %.0100, 1
  %27 = load i64, ptr %14, align 8
  %28 = sub i64 %27, 1
  %29 = and i64 %26, %28
  br label %18
30:
  %31 = getelementptr inbounds nuw %struct.Page, ptr %20, i32 0, i32 1
  %32 = load i64, ptr %31, align 8
  %33 = shl i64 1, %32
  %34 = icmp eq i64 %2, %33
  br i1 %34, label %35, label %39
35:
  %36 = sub i64 %2, 1
  %37 = and i64 %1, %36
  %38 = icmp ne i64 %37, 0
  br i1 %38, label %39, label %findPageOfCell.34.exit
39:
  br label %findPageOfCell.34.exit
findPageOfCell.34.exit:
  %.0 = phi ptr [ null, %5 ], [ null, %23 ], [ null, %39 ], [ %20, %35 ]
  %40 = icmp ne ptr %.0, null
  br i1 %40, label %41, label %143
41:
  %42 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 2
  %43 = getelementptr inbounds nuw [4 x ptr], ptr %42, i64 0, i64 %3
  %44 = load ptr, ptr %43, align 8
  %45 = icmp ne ptr %44, null
  br i1 %45, label %46, label %143
46:
  %47 = getelementptr inbounds [4 x ptr], ptr %42, i64 0, i64 2
  %48 = load ptr, ptr %47, align 8
  %49 = icmp ne ptr %48, null
  br i1 %49, label %143, label %50
50:
  %51 = getelementptr inbounds [4 x ptr], ptr %42, i64 0, i64 3
  %52 = load ptr, ptr %51, align 8
  %53 = icmp ne ptr %52, null
  br i1 %53, label %143, label %54
54:
  %55 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %56 = load ptr, ptr %55, align 8
  %57 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %58 = load i64, ptr %57, align 8
  %59 = sub i64 %58, 1
  %60 = getelementptr inbounds nuw %struct.Loop, ptr %56, i64 %59
  %61 = and i64 %1, 1023
  %62 = getelementptr inbounds nuw %struct.Page, ptr %.0, i32 0, i32 1
  %63 = load i64, ptr %62, align 8
  %64 = lshr i64 %61, %63
  %65 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %44, i64 %64
  %66 = xor i64 %3, 1
  %67 = getelementptr inbounds nuw [4 x ptr], ptr %42, i64 0, i64 %66
  %68 = load ptr, ptr %67, align 8
  %69 = icmp ne ptr %68, null
  br i1 %69, label %70, label %105
70:
  %71 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %68, i64 %64
  %72 = load i64, ptr %71, align 8
  %73 = getelementptr inbounds nuw %struct.Loop, ptr %60, i32 0, i32 1
  %74 = load i64, ptr %73, align 8
  %75 = icmp uge i64 %72, %74
  br i1 %75, label %findCarrier.exit1, label %76
76:
  %77 = load i64, ptr %56, align 8
  %78 = icmp ult i64 %72, %77
  br i1 %78, label %findCarrier.exit1, label %79
79:
  %.0103 = phi ptr [ %.0103., %85 ], [ %56, %76 ]
  %.0102 = phi ptr [ %..0102, %85 ], [ %60, %76 ]
  %80 = ptrtoint ptr %.0102 to i64
  %81 = ptrtoint ptr %.0103 to i64
  %82 = sub i64 %80, %81
  %83 = sdiv exact i64 %82, 88
  %84 = icmp sgt i64 %83, 8
  br i1 %84, label %85, label %90
85:
  %86 = sdiv i64 %83, 2
  %87 = getelementptr inbounds %struct.Loop, ptr %.0103, i64 %86
  %88 = load i64, ptr %87, align 8
  %89 = icmp ult i64 %72, %88
  %.0103. = select i1 %89, ptr %.0103, ptr %87
  %..0102 = select i1 %89, ptr %87, ptr %.0102
  br label %79
90:
  %.1 = phi ptr [ %94, %93 ], [ %.0102, %79 ]
  %91 = load i64, ptr %.1, align 8
  %92 = icmp ult i64 %72, %91
  br i1 %92, label %93, label %95
93:
  %94 = getelementptr inbounds %struct.Loop, ptr %.1, i32 -1
  br label %90
95:
  %96 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 1
  %97 = load i64, ptr %96, align 8
  %98 = icmp ult i64 %72, %97
  br i1 %98, label %99, label %103
99:
  %100 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 2
  %101 = load i64, ptr %100, align 8
  %102 = icmp eq i64 %101, 1
  br i1 %102, label %findCarrier.exit1, label %103
103:
  br label %findCarrier.exit1
findCarrier.exit1:
  %.0101 = phi ptr [ null, %70 ], [ null, %76 ], [ null, %103 ], [ %.1, %99 ]
  %104 = icmp ne ptr %.0101, null
  br i1 %104, label %143, label %105
105:
  %106 = load i64, ptr %65, align 8
  %107 = getelementptr inbounds nuw %struct.Loop, ptr %60, i32 0, i32 1
  %108 = load i64, ptr %107, align 8
  %109 = icmp uge i64 %106, %108
  br i1 %109, label %findCarrier.exit, label %110
110:
  %111 = load i64, ptr %56, align 8
  %112 = icmp ult i64 %106, %111
  br i1 %112, label %findCarrier.exit, label %113
113:
  %.0109 = phi ptr [ %.0109., %119 ], [ %56, %110 ]
  %.0106 = phi ptr [ %..0106, %119 ], [ %60, %110 ]
  %114 = ptrtoint ptr %.0106 to i64
  %115 = ptrtoint ptr %.0109 to i64
  %116 = sub i64 %114, %115
  %117 = sdiv exact i64 %116, 88
  %118 = icmp sgt i64 %117, 8
  br i1 %118, label %119, label %124
119:
  %120 = sdiv i64 %117, 2
  %121 = getelementptr inbounds %struct.Loop, ptr %.0109, i64 %120
  %122 = load i64, ptr %121, align 8
  %123 = icmp ult i64 %106, %122
  %.0109. = select i1 %123, ptr %.0109, ptr %121
  %..0106 = select i1 %123, ptr %121, ptr %.0106
  br label %113
124:
  %.1107 = phi ptr [ %128, %127 ], [ %.0106, %113 ]
  %125 = load i64, ptr %.1107, align 8
  %126 = icmp ult i64 %106, %125
  br i1 %126, label %127, label %129
127:
  %128 = getelementptr inbounds %struct.Loop, ptr %.1107, i32 -1
  br label %124
129:
  %130 = getelementptr inbounds nuw %struct.Loop, ptr %.1107, i32 0, i32 1
  %131 = load i64, ptr %130, align 8
  %132 = icmp ult i64 %106, %131
  br i1 %132, label %133, label %137
133:
  %134 = getelementptr inbounds nuw %struct.Loop, ptr %.1107, i32 0, i32 2
  %135 = load i64, ptr %134, align 8
  %136 = icmp eq i64 %135, 1
  br i1 %136, label %findCarrier.exit, label %137
137:
  br label %findCarrier.exit
findCarrier.exit:
  %.0105 = phi ptr [ null, %105 ], [ null, %110 ], [ null, %137 ], [ %.1107, %133 ]
  %138 = icmp ne ptr %.0105, null
  br i1 %138, label %139, label %141
139:
  %140 = icmp eq i64 %3, 0
  br label %143
141:
  %142 = load i64, ptr %0, align 8
  store i64 %142, ptr %65, align 8
  %.sroa.2.0..sroa_idx = getelementptr inbounds i8, ptr %65, i64 8
  store ptr %4, ptr %.sroa.2.0..sroa_idx, align 8
  br label %143
143:
  %.0111 = phi i1 [ true, %141 ], [ false, %findPageOfCell.34.exit ], [ %140, %139 ], [ false, %50 ], [ false, %46 ], [ false, %41 ], [ false, %findCarrier.exit1 ]
  ret i1 %.0111
}
define void @checkFreeInIteration(ptr %0, ptr %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %6 = load i64, ptr %5, align 8
  %7 = sub i64 %6, 1
  %8 = getelementptr inbounds nuw %struct.Loop, ptr %4, i64 %7
  %9 = load i64, ptr %1, align 8
  %10 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 1
  %11 = load i64, ptr %10, align 8
  %12 = add i64 %9, %11
  br label %13
13:
  %.084 = phi i64 [ %9, %2 ], [ %., %25 ]
  %14 = icmp ult i64 %.084, %12
  br i1 %14, label %clipToPage.21.exit, label %95
clipToPage.21.exit:
  %15 = or i64 %.084, 1023
  %16 = add i64 %15, 1
  %17 = icmp ult i64 %16, %12
  %. = select i1 %17, i64 %16, i64 %12
  %18 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 15
  %19 = call ptr @findPage(ptr %18, i64 %.084)
  %20 = icmp ne ptr %19, null
  br i1 %20, label %21, label %23
21:
  %22 = call ptr @getPage(ptr %0, ptr %18, i64 %.084, i64 %.)
  br label %23
23:
  %24 = phi ptr [ %22, %21 ], [ null, %clipToPage.21.exit ]
  br label %25
25:
  %.185 = phi i64 [ %.084, %23 ], [ %94, %findConflicts.exit ]
  %26 = icmp ne ptr %24, null
  %27 = icmp ult i64 %.185, %.
  %spec.select = select i1 %26, i1 %27, i1 false
  br i1 %spec.select, label %28, label %13
28:
  %.086 = phi i64 [ %90, %89 ], [ 0, %25 ]
  %29 = icmp ult i64 %.086, 4
  br i1 %29, label %30, label %findConflicts.exit
30:
  %31 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 2
  %32 = load i64, ptr %31, align 8
  %33 = or i64 %.086, %32
  %34 = and i64 %33, 1
  %35 = icmp ne i64 %34, 0
  br i1 %35, label %36, label %89
36:
  %37 = and i64 %.086, %32
  %38 = and i64 %37, 2
  %39 = icmp ne i64 %38, 0
  br i1 %39, label %89, label %40
40:
  %41 = getelementptr inbounds nuw %struct.Page, ptr %24, i32 0, i32 2
  %42 = getelementptr inbounds nuw [4 x ptr], ptr %41, i64 0, i64 %.086
  %43 = load ptr, ptr %42, align 8
  %44 = icmp ne ptr %43, null
  br i1 %44, label %45, label %findCell.25.exit
45:
  %46 = and i64 %.185, 1023
  %47 = getelementptr inbounds nuw %struct.Page, ptr %24, i32 0, i32 1
  %48 = load i64, ptr %47, align 8
  %49 = lshr i64 %46, %48
  %50 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %43, i64 %49
  br label %findCell.25.exit
findCell.25.exit:
  %51 = phi ptr [ %50, %45 ], [ null, %40 ]
  %52 = icmp ne ptr %51, null
  br i1 %52, label %53, label %findCarrier.exit
53:
  %54 = load i64, ptr %51, align 8
  %55 = getelementptr inbounds nuw %struct.Loop, ptr %8, i32 0, i32 1
  %56 = load i64, ptr %55, align 8
  %57 = icmp uge i64 %54, %56
  br i1 %57, label %findCarrier.exit, label %58
58:
  %59 = load i64, ptr %4, align 8
  %60 = icmp ult i64 %54, %59
  br i1 %60, label %findCarrier.exit, label %61
61:
  %.082 = phi ptr [ %.082., %67 ], [ %4, %58 ]
  %.081 = phi ptr [ %..081, %67 ], [ %8, %58 ]
  %62 = ptrtoint ptr %.081 to i64
  %63 = ptrtoint ptr %.082 to i64
  %64 = sub i64 %62, %63
  %65 = sdiv exact i64 %64, 88
  %66 = icmp sgt i64 %65, 8
  br i1 %66, label %67, label %72
67:
  %68 = sdiv i64 %65, 2
  %69 = getelementptr inbounds %struct.Loop, ptr %.082, i64 %68
  %70 = load i64, ptr %69, align 8
  %71 = icmp ult i64 %54, %70
  %.082. = select i1 %71, ptr %.082, ptr %69
  %..081 = select i1 %71, ptr %69, ptr %.081
  br label %61
72:
  %.1 = phi ptr [ %76, %75 ], [ %.081, %61 ]
  %73 = load i64, ptr %.1, align 8
  %74 = icmp ult i64 %54, %73
  br i1 %74, label %75, label %77
75:
  %76 = getelementptr inbounds %struct.Loop, ptr %.1, i32 -1
  br label %72
77:
  %78 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 1
  %79 = load i64, ptr %78, align 8
  %80 = icmp ult i64 %54, %79
  br i1 %80, label %81, label %85
81:
  %82 = getelementptr inbounds nuw %struct.Loop, ptr %.1, i32 0, i32 2
  %83 = load i64, ptr %82, align 8
  %84 = icmp eq i64 %83, 1
  br i1 %84, label %findCarrier.exit, label %85
85:
  br label %findCarrier.exit
findCarrier.exit:
  %86 = phi ptr [ %.1, %81 ], [ null, %53 ], [ null, %58 ], [ null, %85 ], [ null, %findCell.25.exit ]
  %87 = icmp ne ptr %86, null
  br i1 %87, label %88, label %89
88:
  call void @reportConflict(ptr %86, ptr %51, i64 %.086, ptr %1, ptr @.str.39, i64 %.185)
  br label %89
89:
  %90 = add i64 %.086, 1
  br label %28
findConflicts.exit:
  %91 = getelementptr inbounds nuw %struct.Page, ptr %24, i32 0, i32 1
  %92 = load i64, ptr %91, align 8
  %93 = shl i64 1, %92
  %94 = add i64 %.185, %93
  br label %25
95:
  ret void
}
define void @escape(ptr %0, i64 %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %4 = load i64, ptr %3, align 8
  %5 = icmp ne i64 %4, 0
  br i1 %5, label %6, label %20
6:
  %7 = and i64 %1, 1048575
  br label %8
8:
  %.0 = phi i64 [ %7, %6 ], [ %16, %14 ]
  %9 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %10 = load ptr, ptr %9, align 8
  %11 = getelementptr inbounds nuw %struct.Derivation, ptr %10, i64 %.0
  %12 = load i64, ptr %11, align 8
  %13 = icmp ugt i64 %12, %1
  br i1 %13, label %14, label %resolve.40.exit
14:
  %15 = getelementptr inbounds nuw %struct.Derivation, ptr %11, i32 0, i32 1
  %16 = load i64, ptr %15, align 8
  br label %8
resolve.40.exit:
  %17 = icmp ne i64 %.0, 0
  br i1 %17, label %18, label %20
18:
  %19 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 19
  store i8 1, ptr %19, align 8
  br label %20
20:
  ret void
}
define i64 @getUnseenTag(ptr %0) {
  %2 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 21
  %3 = load i64, ptr %2, align 8
  %4 = icmp ne i64 %3, 0
  br i1 %4, label %5, label %6
5:
  call void @dropMessage(ptr %0)
  br label %6
6:
  %7 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 19
  %8 = load i8, ptr %7, align 8
  %9 = trunc i8 %8 to i1
  %10 = select i1 %9, i32 1, i32 0
  %11 = sext i32 %10 to i64
  ret i64 %11
}
define internal void @dropMessage(ptr %0) noinline {
  br label %2
2:
  %.0 = phi i64 [ 0, %1 ], [ %10, %6 ]
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 21
  %4 = load i64, ptr %3, align 8
  %5 = icmp ult i64 %.0, %4
  br i1 %5, label %6, label %11
6:
  %7 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 22
  %8 = getelementptr inbounds nuw [512 x i64], ptr %7, i64 0, i64 %.0
  %9 = load i64, ptr %8, align 8
  call void @escape(ptr %0, i64 %9)
  %10 = add i64 %.0, 1
  br label %2
11:
  store i64 0, ptr %3, align 8
  ret void
}
define void @startSending(ptr %0, i64 %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 21
  %4 = load i64, ptr %3, align 8
  %5 = icmp ne i64 %4, 0
  br i1 %5, label %6, label %7
6:
  call void @dropMessage(ptr %0)
  br label %7
7:
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 20
  store i64 %1, ptr %8, align 8
  ret void
}
define void @sendTag(ptr %0, i64 %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 21
  %4 = load i64, ptr %3, align 8
  %5 = icmp ult i64 %4, 512
  br i1 %5, label %6, label %10
6:
  %7 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 22
  %8 = add i64 %4, 1
  store i64 %8, ptr %3, align 8
  %9 = getelementptr inbounds nuw [512 x i64], ptr %7, i64 0, i64 %4
  store i64 %1, ptr %9, align 8
  br label %11
10:
  call void @escape(ptr %0, i64 %1)
  br label %11
11:
  ret void
}
define i64 @startReceiving(ptr %0, i64 %1, i64 %2) {
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 21
  %5 = load i64, ptr %4, align 8
  %6 = icmp ne i64 %5, 0
  br i1 %6, label %7, label %13
7:
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 20
  %9 = load i64, ptr %8, align 8
  %10 = icmp ne i64 %9, %1
  %11 = icmp ugt i64 %5, %2
  %or.cond = select i1 %10, i1 true, i1 %11
  br i1 %or.cond, label %12, label %13
12:
  call void @dropMessage(ptr %0)
  br label %13
13:
  %14 = load i64, ptr %4, align 8
  store i64 0, ptr %4, align 8
  ret i64 %14
}
define i64 @receiveTag(ptr %0, i64 %1, i64 %2) {
  %4 = icmp ult i64 %2, %1
  br i1 %4, label %5, label %9
5:
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 22
  %7 = getelementptr inbounds nuw [512 x i64], ptr %6, i64 0, i64 %2
  %8 = load i64, ptr %7, align 8
  br label %11
9:
  %10 = call i64 @getUnseenTag(ptr %0)
  br label %11
11:
  %12 = phi i64 [ %8, %5 ], [ %10, %9 ]
  ret i64 %12
}
define void @storeTag(ptr %0, i64 %1, i64 %2, i64 %3) noinline {
  %5 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %6 = load i64, ptr %5, align 8
  %7 = icmp ne i64 %6, 0
  br i1 %7, label %12, label %8
8:
  %9 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 17
  %10 = call ptr @findPage(ptr %9, i64 %1)
  %11 = icmp ne ptr %10, null
  br i1 %11, label %12, label %28
12:
  call void @escape(ptr %0, i64 %3)
  %13 = and i64 %1, -8
  %14 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 17
  %15 = add i64 %13, 8
  %16 = call ptr @getPage(ptr %0, ptr %14, i64 %13, i64 %15)
  %17 = getelementptr inbounds nuw %struct.Page, ptr %16, i32 0, i32 2
  %18 = load ptr, ptr %17, align 8
  %19 = icmp ne ptr %18, null
  br i1 %19, label %getCell.42.exit, label %20
20:
  call void @addPlane(ptr %0, ptr %16, i64 0)
  br label %getCell.42.exit
getCell.42.exit:
  %21 = load ptr, ptr %17, align 8
  %22 = and i64 %13, 1023
  %23 = getelementptr inbounds nuw %struct.Page, ptr %16, i32 0, i32 1
  %24 = load i64, ptr %23, align 8
  %25 = lshr i64 %22, %24
  %26 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %21, i64 %25
  %27 = inttoptr i64 %2 to ptr
  store i64 %3, ptr %26, align 8
  %.sroa.2.0..sroa_idx = getelementptr inbounds i8, ptr %26, i64 8
  store ptr %27, ptr %.sroa.2.0..sroa_idx, align 8
  br label %28
28:
  ret void
}
define i64 @loadTag(ptr %0, i64 %1, i64 %2) noinline {
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 10
  %5 = load i64, ptr %4, align 8
  %6 = icmp ne i64 %5, 0
  br i1 %6, label %7, label %32
7:
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 17
  %9 = call ptr @findPage(ptr %8, i64 %1)
  %10 = icmp ne ptr %9, null
  br i1 %10, label %11, label %findCell.46.exit
11:
  %12 = getelementptr inbounds nuw %struct.Page, ptr %9, i32 0, i32 2
  %13 = load ptr, ptr %12, align 8
  %14 = icmp ne ptr %13, null
  br i1 %14, label %15, label %findCell.46.exit
15:
  %16 = and i64 %1, 1023
  %17 = getelementptr inbounds nuw %struct.Page, ptr %9, i32 0, i32 1
  %18 = load i64, ptr %17, align 8
  %19 = lshr i64 %16, %18
  %20 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %13, i64 %19
  br label %findCell.46.exit
findCell.46.exit:
  %21 = phi ptr [ null, %11 ], [ %20, %15 ], [ null, %7 ]
  %22 = icmp ne ptr %21, null
  br i1 %22, label %23, label %30
23:
  %24 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %21, i32 0, i32 1
  %25 = load ptr, ptr %24, align 8
  %26 = inttoptr i64 %2 to ptr
  %27 = icmp eq ptr %25, %26
  br i1 %27, label %28, label %30
28:
  %29 = load i64, ptr %21, align 8
  br label %32
30:
  %31 = call i64 @getUnseenTag(ptr %0)
  br label %32
32:
  %.0 = phi i64 [ 0, %3 ], [ %29, %28 ], [ %31, %30 ]
  ret i64 %.0
}
define weak void @setHandler(ptr %0) {
  store ptr %0, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 5), align 8
  ret void
}
define weak void @reset() {
  %1 = call ptr @findThread()
  %2 = icmp ne ptr %1, null
  br i1 %2, label %3, label %4
3:
  call void @leave(ptr %1, i64 0)
  br label %4
4:
  ret void
}
define internal ptr @findThread() {
  %1 = load atomic i32, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 1) acquire, align 4
  %2 = icmp ne i32 %1, 0
  br i1 %2, label %3, label %6
3:
  %4 = load i32, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 2), align 8
  %5 = call ptr @pthread_getspecific(i32 %4)
  br label %6
6:
  %7 = phi ptr [ %5, %3 ], [ null, %0 ]
  ret ptr %7
}
declare ptr @pthread_getspecific(i32)
define void @giveUp(ptr %0) noinline {
  %2 = alloca [256 x i8], align 16
  %3 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %2, i64 256, ptr @.str.49, ptr %0)
  call void @fail(ptr %2)
  unreachable
}
define internal void @fail(ptr %0) {
  %2 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 5), align 8
  %3 = icmp ne ptr %2, null
  br i1 %3, label %4, label %6
4:
  call void @reset()
  %5 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 5), align 8
  call void %5(ptr %0)
  call void @_Exit(i32 1)
  unreachable
6:
  call void @lock()
  %7 = call i32 @fflush(ptr null)
  %8 = call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @.str.6.50, ptr %0)
  call void @_Exit(i32 1)
  unreachable
}
declare void @_Exit(i32)
define internal void @lock() {
  br label %1
1:
  %2 = atomicrmw xchg ptr @process, i32 1 acquire, align 8
  %3 = icmp ne i32 %2, 0
  br i1 %3, label %4, label %6
4:
  %5 = call i32 @sched_yield()
  br label %1
6:
  ret void
}
declare i32 @fflush(ptr)
declare i32 @dprintf(i32, ptr, ...)
declare i32 @sched_yield()
define void @report(ptr %0, ptr %1, ptr %2, ptr %3, ptr %4) noinline {
  %6 = alloca [8192 x i8], align 16
  %7 = call ptr @getenv(ptr @.str.1.53)
  %8 = icmp ne ptr %7, null
  br i1 %8, label %9, label %14
9:
  %10 = load i8, ptr %7, align 1
  %11 = sext i8 %10 to i32
  %12 = icmp ne i32 %11, 0
  %13 = icmp ne i32 %11, 48
  %spec.select = select i1 %12, i1 %13, i1 false
  br label %14
14:
  %15 = phi i1 [ %spec.select, %9 ], [ false, %5 ]
  br i1 %15, label %16, label %19
16:
  %17 = atomicrmw xchg ptr %0, i8 1 monotonic, align 1
  %18 = trunc i8 %17 to i1
  br i1 %18, label %37, label %19
19:
  %20 = getelementptr inbounds nuw %struct.Fact, ptr %0, i32 0, i32 1
  %21 = call ptr @skipString(ptr %20)
  %22 = icmp ne ptr %1, null
  %..str.3.54 = select i1 %22, ptr %1, ptr @.str.3.54
  %23 = select i1 %22, ptr @.str.4.55, ptr @.str.3.54
  %24 = select i1 %22, ptr %2, ptr @.str.3.54
  %25 = select i1 %22, ptr @.str.5.56, ptr @.str.3.54
  %26 = icmp ne ptr %3, null
  %27 = select i1 %26, ptr %3, ptr @.str.3.54
  %28 = select i1 %26, ptr @.str.4.55, ptr @.str.3.54
  %29 = select i1 %26, ptr %4, ptr @.str.3.54
  %30 = select i1 %26, ptr @.str.5.56, ptr @.str.3.54
  %31 = call ptr @skipString(ptr %21)
  %32 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %6, i64 8192, ptr @.str.2.57, ptr %20, ptr %21, ptr %..str.3.54, ptr %23, ptr %24, ptr %25, ptr %27, ptr %28, ptr %29, ptr %30, ptr %20, ptr %31)
  br i1 %15, label %34, label %33
33:
  call void @fail(ptr %6)
  unreachable
34:
  call void @lock()
  %35 = call i32 @fflush(ptr null)
  %36 = call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @.str.6.50, ptr %6)
  call void @unlock()
  br label %37
37:
  ret void
}
declare ptr @getenv(ptr)
define internal ptr @skipString(ptr %0) {
  br label %2
2:
  %.0 = phi ptr [ %0, %1 ], [ %3, %2 ]
  %3 = getelementptr inbounds nuw i8, ptr %.0, i32 1
  %4 = load i8, ptr %.0, align 1
  %5 = icmp ne i8 %4, 0
  br i1 %5, label %2, label %6
6:
  ret ptr %3
}
define internal void @unlock() {
  store atomic i32 0, ptr @process release, align 8
  ret void
}
define void @require(i64 %0, ptr %1, i64 %2, i64 %3, ptr %4) {
  %6 = icmp ne i64 %0, 0
  br i1 %6, label %11, label %7
7:
  %8 = load atomic i8, ptr %1 monotonic, align 1
  %9 = trunc i8 %8 to i1
  br i1 %9, label %11, label %10
10:
  call void @reportValue(ptr %1, i64 %2, i64 %3, ptr %4)
  br label %11
11:
  ret void
}
define internal void @reportValue(ptr %0, i64 %1, i64 %2, ptr %3) noinline {
  %5 = alloca [160 x i8], align 16
  switch i64 %1, label %11 [
    i64 1, label %6
    i64 2, label %8
  ]
6:
  %7 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %5, i64 160, ptr @.str.9.58, i64 %2)
  br label %13
8:
  %9 = bitcast i64 %2 to double
  %10 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %5, i64 160, ptr @.str.10, double %9)
  br label %13
11:
  %12 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %5, i64 160, ptr @.str.11, i64 %2)
  br label %13
13:
  %14 = icmp eq i64 %1, 0
  %. = select i1 %14, ptr null, ptr %3
  call void @report(ptr %0, ptr %., ptr %5, ptr null, ptr null)
  ret void
}
define ptr @allocate(i64 %0) noinline {
  %2 = alloca [160 x i8], align 16
  %3 = atomicrmw add ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 3), i64 %0 monotonic, align 8
  %4 = add i64 %3, %0
  %5 = load i64, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 4), align 8
  %6 = icmp ule i64 %4, %5
  br i1 %6, label %7, label %9
7:
  %8 = call ptr @calloc(i64 %0, i64 1)
  br label %9
9:
  %10 = phi ptr [ %8, %7 ], [ null, %1 ]
  %11 = icmp ne ptr %10, null
  br i1 %11, label %12, label %13
12:
  ret ptr %10
13:
  %14 = atomicrmw sub ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 3), i64 %0 monotonic, align 8
  %15 = lshr i64 %3, 20
  %16 = load i64, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 4), align 8
  %17 = icmp ugt i64 %4, %16
  %18 = select i1 %17, ptr @.str.8.59, ptr @.str.3.54
  %19 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %2, i64 160, ptr @.str.7.60, i64 %15, ptr %18)
  call void @giveUp(ptr %2)
  unreachable
}
declare ptr @calloc(i64, i64)
define void @deallocate(ptr %0, i64 %1) noinline {
  %3 = atomicrmw sub ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 3), i64 %1 monotonic, align 8
  call void @free(ptr %0)
  ret void
}
declare void @free(ptr)
define ptr @grow(ptr %0, ptr %1, i64 %2) noinline {
  %4 = load i64, ptr %1, align 8
  %5 = icmp ne i64 %4, 0
  %6 = mul i64 2, %4
  %7 = select i1 %5, i64 %6, i64 8
  %8 = mul i64 %7, %2
  %9 = call ptr @allocate(i64 %8)
  %10 = icmp ne ptr %0, null
  br i1 %10, label %11, label %14
11:
  %12 = load i64, ptr %1, align 8
  %13 = mul i64 %12, %2
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %9, ptr align 1 %0, i64 %13, i1 false)
  br label %14
14:
  %15 = load i64, ptr %1, align 8
  %16 = mul i64 %15, %2
  call void @deallocate(ptr %0, i64 %16)
  store i64 %7, ptr %1, align 8
  ret ptr %9
}
define ptr @getThread() {
  %1 = call ptr @findThread()
  %2 = icmp ne ptr %1, null
  br i1 %2, label %5, label %3
3:
  %4 = call ptr @createThread()
  br label %5
5:
  %6 = phi ptr [ %4, %3 ], [ %1, %0 ]
  ret ptr %6
}
define internal ptr @createThread() noinline {
  call void @lock()
  %1 = load i32, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 1), align 4
  %2 = icmp ne i32 %1, 0
  %3 = zext i1 %2 to i8
  br i1 %2, label %10, label %4
4:
  %5 = call i64 @findMemoryLimit()
  store i64 %5, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 4), align 8
  %6 = call i32 @pthread_key_create(ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 2), ptr @destroyThread)
  %7 = icmp eq i32 %6, 0
  %8 = zext i1 %7 to i8
  %9 = zext i1 %7 to i32
  store atomic i32 %9, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 1) release, align 4
  br label %10
10:
  %.0 = phi i8 [ %3, %0 ], [ %8, %4 ]
  call void @unlock()
  %11 = trunc i8 %.0 to i1
  br i1 %11, label %13, label %12
12:
  call void @giveUp(ptr @.str.12)
  unreachable
13:
  %14 = call ptr @allocate(i64 4320)
  call void @startThread(ptr %14)
  %15 = load i32, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 2), align 8
  %16 = call i32 @pthread_setspecific(i32 %15, ptr %14)
  ret ptr %14
}
define internal i64 @findMemoryLimit() {
  %1 = call ptr @getenv(ptr @.str.13)
  %2 = icmp ne ptr %1, null
  br i1 %2, label %3, label %5
3:
  %4 = call i64 @atol(ptr %1)
  br label %5
5:
  %6 = phi i64 [ %4, %3 ], [ 0, %0 ]
  %7 = icmp sgt i64 %6, 0
  %8 = icmp slt i64 %6, 1099511627776
  %or.cond = and i1 %7, %8
  br i1 %or.cond, label %9, label %11
9:
  %10 = shl i64 %6, 20
  br label %18
11:
  %12 = call i64 @get_phys_pages()
  %13 = udiv i64 %12, 4
  %14 = mul i64 %13, 3
  %15 = call i32 @getpagesize()
  %16 = sext i32 %15 to i64
  %17 = mul i64 %14, %16
  br label %18
18:
  %19 = phi i64 [ %10, %9 ], [ %17, %11 ]
  ret i64 %19
}
define internal void @destroyThread(ptr %0) {
  call void @endThread(ptr %0)
  call void @deallocate(ptr %0, i64 4320)
  ret void
}
declare i32 @pthread_key_create(ptr, ptr)
declare i32 @pthread_setspecific(i32, ptr)
declare i64 @atol(ptr)
declare i64 @get_phys_pages()
declare i32 @getpagesize()
define void @unload() {
  %1 = call ptr @findThread()
  call void @lock()
  %2 = load i32, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 1), align 4
  %3 = icmp ne i32 %2, 0
  br i1 %3, label %4, label %7
4:
  %5 = load i32, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 2), align 8
  %6 = call i32 @pthread_key_delete(i32 %5)
  br label %7
7:
  store atomic i32 0, ptr getelementptr inbounds nuw (%struct.anon.13, ptr @process, i32 0, i32 1) release, align 4
  call void @unlock()
  %8 = icmp ne ptr %1, null
  br i1 %8, label %9, label %18
9:
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %1, i32 0, i32 2
  %11 = load i64, ptr %10, align 8
  %12 = icmp ne i64 %11, 0
  br i1 %12, label %18, label %13
13:
  %14 = getelementptr inbounds nuw %struct.Thread, ptr %1, i32 0, i32 5
  %15 = load i64, ptr %14, align 8
  %16 = icmp ne i64 %15, 0
  br i1 %16, label %18, label %17
17:
  call void @destroyThread(ptr %1)
  br label %18
18:
  ret void
}
declare i32 @pthread_key_delete(i32)
define ptr @findPage(ptr %0, i64 %1) {
  %3 = load ptr, ptr %0, align 8
  %4 = icmp ne ptr %3, null
  br i1 %4, label %5, label %9
5:
  %6 = lshr i64 %1, 10
  %7 = add i64 %6, 1
  %8 = call ptr @probe(ptr %0, i64 %7)
  br label %9
9:
  %10 = phi ptr [ %8, %5 ], [ null, %2 ]
  %11 = icmp ne ptr %10, null
  br i1 %11, label %12, label %15
12:
  %13 = load i64, ptr %10, align 8
  %14 = icmp ne i64 %13, 0
  br i1 %14, label %16, label %15
15:
  br label %16
16:
  %17 = phi ptr [ null, %15 ], [ %10, %12 ]
  ret ptr %17
}
define internal ptr @probe(ptr %0, i64 %1) {
  %3 = mul i64 %1, -7046029254386353131
  %4 = lshr i64 %3, 32
  %5 = getelementptr inbounds nuw %struct.Shadow, ptr %0, i32 0, i32 1
  %6 = load i64, ptr %5, align 8
  %7 = sub i64 %6, 1
  %8 = and i64 %4, %7
  br label %9
9:
  %.0 = phi i64 [ %8, %2 ], [ %19, %15 ]
  %10 = load ptr, ptr %0, align 8
  %11 = getelementptr inbounds nuw %struct.Page, ptr %10, i64 %.0
  %12 = load i64, ptr %11, align 8
  %13 = icmp ne i64 %12, 0
  %14 = icmp ne i64 %12, %1
  %spec.select = select i1 %13, i1 %14, i1 false
  br i1 %spec.select, label %15, label %20
15:
  %16 = add i64 %.0, 1
  %17 = load i64, ptr %5, align 8
  %18 = sub i64 %17, 1
  %19 = and i64 %16, %18
  br label %9
20:
  %21 = load ptr, ptr %0, align 8
  %22 = getelementptr inbounds nuw %struct.Page, ptr %21, i64 %.0
  ret ptr %22
}
define ptr @getPage(ptr %0, ptr %1, i64 %2, i64 %3) noinline {
  %5 = call ptr @findPage(ptr %1, i64 %2)
  %6 = icmp ne ptr %5, null
  br i1 %6, label %11, label %7
7:
  %8 = lshr i64 %2, 10
  %9 = add i64 %8, 1
  %10 = call ptr @addPage(ptr %0, ptr %1, i64 %9)
  br label %11
11:
  %.0 = phi ptr [ %5, %4 ], [ %10, %7 ]
  call void @fitCells(ptr %0, ptr %.0, i64 %2, i64 %3)
  ret ptr %.0
}
define internal ptr @addPage(ptr %0, ptr %1, i64 %2) noinline {
  %4 = getelementptr inbounds nuw %struct.Shadow, ptr %1, i32 0, i32 2
  %5 = load i64, ptr %4, align 8
  %6 = mul i64 4, %5
  %7 = getelementptr inbounds nuw %struct.Shadow, ptr %1, i32 0, i32 1
  %8 = load i64, ptr %7, align 8
  %9 = icmp uge i64 %6, %8
  br i1 %9, label %10, label %29
10:
  %11 = load ptr, ptr %1, align 8
  %12 = icmp ne i64 %8, 0
  %13 = mul i64 2, %8
  %14 = select i1 %12, i64 %13, i64 8
  %15 = mul i64 %14, 48
  %16 = call ptr @allocateShadow(ptr %0, i64 %15)
  store ptr %16, ptr %1, align 8
  store i64 %14, ptr %7, align 8
  br label %17
17:
  %.0 = phi i64 [ 0, %10 ], [ %26, %25 ]
  %18 = icmp ult i64 %.0, %8
  br i1 %18, label %19, label %27
19:
  %20 = getelementptr inbounds nuw %struct.Page, ptr %11, i64 %.0
  %21 = load i64, ptr %20, align 8
  %22 = icmp ne i64 %21, 0
  br i1 %22, label %23, label %25
23:
  %24 = call ptr @probe(ptr %1, i64 %21)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %24, ptr align 8 %20, i64 48, i1 false)
  br label %25
25:
  %26 = add i64 %.0, 1
  br label %17
27:
  %28 = mul i64 %8, 48
  call void @deallocateShadow(ptr %0, ptr %11, i64 %28)
  br label %29
29:
  %30 = call ptr @probe(ptr %1, i64 %2)
  store i64 %2, ptr %30, align 8
  %31 = getelementptr inbounds nuw %struct.Page, ptr %30, i32 0, i32 1
  store i64 10, ptr %31, align 8
  %32 = load i64, ptr %4, align 8
  %33 = add i64 %32, 1
  store i64 %33, ptr %4, align 8
  ret ptr %30
}
define internal void @fitCells(ptr %0, ptr %1, i64 %2, i64 %3) {
  %5 = or i64 %2, %3
  %6 = or i64 %5, 1024
  %7 = call i64 @llvm.cttz.i64(i64 %6, i1 true)
  %8 = trunc i64 %7 to i32
  %9 = sext i32 %8 to i64
  %10 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  %11 = load i64, ptr %10, align 8
  %12 = icmp ult i64 %9, %11
  br i1 %12, label %13, label %14
13:
  call void @splitCells(ptr %0, ptr %1, i64 %9)
  br label %14
14:
  ret void
}
declare i64 @llvm.cttz.i64(i64, i1)
define internal void @splitCells(ptr %0, ptr %1, i64 %2) noinline {
  %4 = alloca [4 x ptr], align 16
  br label %5
5:
  %.028 = phi i64 [ 0, %3 ], [ %18, %15 ]
  %6 = icmp ult i64 %.028, 4
  br i1 %6, label %7, label %19
7:
  %8 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 2
  %9 = getelementptr inbounds nuw [4 x ptr], ptr %8, i64 0, i64 %.028
  %10 = load ptr, ptr %9, align 8
  %11 = icmp ne ptr %10, null
  br i1 %11, label %12, label %15
12:
  %13 = call i64 @getPlaneSize(i64 %2)
  %14 = call ptr @allocateShadow(ptr %0, i64 %13)
  br label %15
15:
  %16 = phi ptr [ %14, %12 ], [ null, %7 ]
  %17 = getelementptr inbounds nuw [4 x ptr], ptr %4, i64 0, i64 %.028
  store ptr %16, ptr %17, align 8
  %18 = add i64 %.028, 1
  br label %5
19:
  %.029 = phi i64 [ %46, %40 ], [ 0, %5 ]
  %20 = icmp ult i64 %.029, 4
  br i1 %20, label %21, label %47
21:
  %22 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 2
  %23 = getelementptr inbounds nuw [4 x ptr], ptr %22, i64 0, i64 %.029
  %24 = load ptr, ptr %23, align 8
  br label %25
25:
  %.0 = phi i64 [ 0, %21 ], [ %39, %30 ]
  %26 = icmp ne ptr %24, null
  %27 = lshr i64 1024, %2
  %28 = icmp ult i64 %.0, %27
  %29 = select i1 %26, i1 %28, i1 false
  br i1 %29, label %30, label %40
30:
  %31 = getelementptr inbounds nuw [4 x ptr], ptr %4, i64 0, i64 %.029
  %32 = load ptr, ptr %31, align 8
  %33 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %32, i64 %.0
  %34 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  %35 = load i64, ptr %34, align 8
  %36 = sub i64 %35, %2
  %37 = lshr i64 %.0, %36
  %38 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %24, i64 %37
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %33, ptr align 8 %38, i64 16, i1 false)
  %39 = add i64 %.0, 1
  br label %25
40:
  %41 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  %42 = load i64, ptr %41, align 8
  %43 = call i64 @getPlaneSize(i64 %42)
  call void @deallocateShadow(ptr %0, ptr %24, i64 %43)
  %44 = getelementptr inbounds nuw [4 x ptr], ptr %4, i64 0, i64 %.029
  %45 = load ptr, ptr %44, align 8
  store ptr %45, ptr %23, align 8
  %46 = add i64 %.029, 1
  br label %19
47:
  %48 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  store i64 %2, ptr %48, align 8
  ret void
}
define internal i64 @getPlaneSize(i64 %0) {
  %2 = trunc i64 %0 to i32
  %3 = ashr i32 1024, %2
  %4 = sext i32 %3 to i64
  %5 = mul i64 %4, 16
  ret i64 %5
}
define internal ptr @allocateShadow(ptr %0, i64 %1) {
  %3 = call ptr @allocate(i64 %1)
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 18
  %5 = load i64, ptr %4, align 8
  %6 = add i64 %5, %1
  store i64 %6, ptr %4, align 8
  ret ptr %3
}
define internal void @deallocateShadow(ptr %0, ptr %1, i64 %2) {
  %4 = icmp ne ptr %1, null
  br i1 %4, label %5, label %9
5:
  call void @deallocate(ptr %1, i64 %2)
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 18
  %7 = load i64, ptr %6, align 8
  %8 = sub i64 %7, %2
  store i64 %8, ptr %6, align 8
  br label %9
9:
  ret void
}
define void @addPlane(ptr %0, ptr %1, i64 %2) noinline {
  %4 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  %5 = load i64, ptr %4, align 8
  %6 = call i64 @getPlaneSize(i64 %5)
  %7 = call ptr @allocateShadow(ptr %0, i64 %6)
  %8 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 2
  %9 = getelementptr inbounds nuw [4 x ptr], ptr %8, i64 0, i64 %2
  store ptr %7, ptr %9, align 8
  ret void
}
define void @clearCells(ptr %0, ptr %1, i64 %2, i64 %3) noinline {
  %5 = add i64 %2, %3
  %6 = lshr i64 %3, 10
  %7 = getelementptr inbounds nuw %struct.Shadow, ptr %1, i32 0, i32 1
  %8 = load i64, ptr %7, align 8
  %9 = icmp ugt i64 %6, %8
  br i1 %9, label %10, label %34
10:
  %.053 = phi i64 [ %33, %32 ], [ 0, %4 ]
  %11 = load i64, ptr %7, align 8
  %12 = icmp ult i64 %.053, %11
  br i1 %12, label %13, label %45
13:
  %14 = load ptr, ptr %1, align 8
  %15 = getelementptr inbounds nuw %struct.Page, ptr %14, i64 %.053
  %16 = load i64, ptr %15, align 8
  %17 = lshr i64 %2, 10
  %18 = add i64 %17, 1
  %19 = icmp ult i64 %16, %18
  br i1 %19, label %32, label %20
20:
  %21 = sub i64 %5, 1
  %22 = lshr i64 %21, 10
  %23 = add i64 %22, 1
  %24 = icmp ugt i64 %16, %23
  br i1 %24, label %32, label %clipToPage.73.exit2
clipToPage.73.exit2:
  %25 = sub i64 %16, 1
  %26 = shl i64 %25, 10
  %27 = icmp ult i64 %26, %2
  %. = select i1 %27, i64 %2, i64 %26
  %28 = or i64 %., 1023
  %29 = add i64 %28, 1
  %30 = icmp ult i64 %29, %5
  %31 = select i1 %30, i64 %29, i64 %5
  call void @clearPart(ptr %0, ptr %15, i64 %., i64 %31)
  br label %32
32:
  %33 = add i64 %.053, 1
  br label %10
34:
  %.0 = phi i64 [ %.55, %clipToPage.73.exit ], [ %2, %4 ]
  %35 = icmp ult i64 %.0, %5
  br i1 %35, label %36, label %45
36:
  %37 = call ptr @findPage(ptr %1, i64 %.0)
  %38 = icmp ne ptr %37, null
  br i1 %38, label %clipToPage.73.exit1, label %clipToPage.73.exit
clipToPage.73.exit1:
  %39 = or i64 %.0, 1023
  %40 = add i64 %39, 1
  %41 = icmp ult i64 %40, %5
  %.54 = select i1 %41, i64 %40, i64 %5
  call void @clearPart(ptr %0, ptr %37, i64 %.0, i64 %.54)
  br label %clipToPage.73.exit
clipToPage.73.exit:
  %42 = or i64 %.0, 1023
  %43 = add i64 %42, 1
  %44 = icmp ult i64 %43, %5
  %.55 = select i1 %44, i64 %43, i64 %5
  br label %34
45:
  ret void
}
define internal void @clearPart(ptr %0, ptr %1, i64 %2, i64 %3) {
  call void @fitCells(ptr %0, ptr %1, i64 %2, i64 %3)
  br label %5
5:
  %.0 = phi i64 [ 0, %4 ], [ %23, %22 ]
  %6 = icmp ult i64 %.0, 4
  br i1 %6, label %7, label %24
7:
  %8 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 2
  %9 = getelementptr inbounds nuw [4 x ptr], ptr %8, i64 0, i64 %.0
  %10 = load ptr, ptr %9, align 8
  %11 = icmp ne ptr %10, null
  br i1 %11, label %findCell.74.exit, label %22
findCell.74.exit:
  %12 = and i64 %2, 1023
  %13 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  %14 = load i64, ptr %13, align 8
  %15 = lshr i64 %12, %14
  %16 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %10, i64 %15
  %17 = sub i64 %3, %2
  %18 = getelementptr inbounds nuw %struct.Page, ptr %1, i32 0, i32 1
  %19 = load i64, ptr %18, align 8
  %20 = lshr i64 %17, %19
  %21 = mul i64 %20, 16
  call void @llvm.memset.p0.i64(ptr align 8 %16, i8 0, i64 %21, i1 false)
  br label %22
22:
  %23 = add i64 %.0, 1
  br label %5
24:
  ret void
}
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @releaseShadow(ptr %0, ptr %1) noinline {
  %3 = alloca %struct.Shadow, align 8
  br label %4
4:
  %.014 = phi i64 [ 0, %2 ], [ %21, %20 ]
  %5 = getelementptr inbounds nuw %struct.Shadow, ptr %1, i32 0, i32 1
  %6 = load i64, ptr %5, align 8
  %7 = icmp ult i64 %.014, %6
  br i1 %7, label %8, label %22
8:
  %.0 = phi i64 [ %19, %10 ], [ 0, %4 ]
  %9 = icmp ult i64 %.0, 4
  br i1 %9, label %10, label %20
10:
  %11 = load ptr, ptr %1, align 8
  %12 = getelementptr inbounds nuw %struct.Page, ptr %11, i64 %.014
  %13 = getelementptr inbounds nuw %struct.Page, ptr %12, i32 0, i32 2
  %14 = getelementptr inbounds nuw [4 x ptr], ptr %13, i64 0, i64 %.0
  %15 = load ptr, ptr %14, align 8
  %16 = getelementptr inbounds nuw %struct.Page, ptr %12, i32 0, i32 1
  %17 = load i64, ptr %16, align 8
  %18 = call i64 @getPlaneSize(i64 %17)
  call void @deallocateShadow(ptr %0, ptr %15, i64 %18)
  %19 = add i64 %.0, 1
  br label %8
20:
  %21 = add i64 %.014, 1
  br label %4
22:
  %23 = load ptr, ptr %1, align 8
  %24 = mul i64 %6, 48
  call void @deallocateShadow(ptr %0, ptr %23, i64 %24)
  call void @llvm.memset.p0.i64(ptr align 8 %3, i8 0, i64 24, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %1, ptr align 8 %3, i64 24, i1 false)
  ret void
}
define void @startThread(ptr %0) {
  store i64 1048576, ptr %0, align 8
  %2 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 9
  %3 = call ptr @grow(ptr null, ptr %2, i64 56)
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  store ptr %3, ptr %4, align 8
  %5 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 8
  store i64 2, ptr %5, align 8
  %6 = load ptr, ptr %4, align 8
  %7 = getelementptr inbounds %struct.Derivation, ptr %6, i64 1
  %8 = getelementptr inbounds nuw %struct.Derivation, ptr %7, i32 0, i32 1
  store i64 1, ptr %8, align 8
  ret void
}
define void @endThread(ptr %0) {
  call void @releaseShadows(ptr %0)
  br label %2
2:
  %.0 = phi i64 [ 0, %1 ], [ %15, %6 ]
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 3
  %4 = load i64, ptr %3, align 8
  %5 = icmp ult i64 %.0, %4
  br i1 %5, label %6, label %16
6:
  %7 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %8 = load ptr, ptr %7, align 8
  %9 = getelementptr inbounds nuw %struct.Loop, ptr %8, i64 %.0
  %10 = getelementptr inbounds nuw %struct.Loop, ptr %9, i32 0, i32 8
  %11 = load ptr, ptr %10, align 8
  %12 = getelementptr inbounds nuw %struct.Loop, ptr %9, i32 0, i32 10
  %13 = load i64, ptr %12, align 8
  %14 = mul i64 %13, 24
  call void @deallocate(ptr %11, i64 %14)
  %15 = add i64 %.0, 1
  br label %2
16:
  %17 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %18 = load ptr, ptr %17, align 8
  %19 = mul i64 %4, 88
  call void @deallocate(ptr %18, i64 %19)
  %20 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %21 = load ptr, ptr %20, align 8
  %22 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 6
  %23 = load i64, ptr %22, align 8
  %24 = mul i64 %23, 72
  call void @deallocate(ptr %21, i64 %24)
  %25 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 7
  %26 = load ptr, ptr %25, align 8
  %27 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 9
  %28 = load i64, ptr %27, align 8
  %29 = mul i64 %28, 56
  call void @deallocate(ptr %26, i64 %29)
  ret void
}
define internal void @releaseShadows(ptr %0) noinline {
  %2 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 15
  call void @releaseShadow(ptr %0, ptr %2)
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 16
  call void @releaseShadow(ptr %0, ptr %3)
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 17
  call void @releaseShadow(ptr %0, ptr %4)
  br label %5
5:
  %.0 = phi i64 [ 0, %1 ], [ %14, %9 ]
  %6 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 6
  %7 = load i64, ptr %6, align 8
  %8 = icmp ult i64 %.0, %7
  br i1 %8, label %9, label %15
9:
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %11 = load ptr, ptr %10, align 8
  %12 = getelementptr inbounds nuw %struct.Hold, ptr %11, i64 %.0
  %13 = getelementptr inbounds nuw %struct.Hold, ptr %12, i32 0, i32 3
  call void @releaseShadow(ptr %0, ptr %13)
  %14 = add i64 %.0, 1
  br label %5
15:
  ret void
}
define i64 @getPosition(ptr %0) {
  %2 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %3 = load i64, ptr %2, align 8
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 5
  %5 = load i64, ptr %4, align 8
  %6 = shl i64 %5, 32
  %7 = or i64 %3, %6
  ret i64 %7
}
define ptr @pushHold(ptr %0) {
  %2 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 5
  %3 = load i64, ptr %2, align 8
  %4 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 6
  %5 = load i64, ptr %4, align 8
  %6 = icmp eq i64 %3, %5
  br i1 %6, label %7, label %11
7:
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %9 = load ptr, ptr %8, align 8
  %10 = call ptr @grow(ptr %9, ptr %4, i64 72)
  store ptr %10, ptr %8, align 8
  br label %11
11:
  %12 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %13 = load ptr, ptr %12, align 8
  %14 = load i64, ptr %2, align 8
  %15 = add i64 %14, 1
  store i64 %15, ptr %2, align 8
  %16 = getelementptr inbounds nuw %struct.Hold, ptr %13, i64 %14
  store i32 0, ptr %16, align 8
  ret ptr %16
}
define void @reserveHolds(ptr %0, i64 %1) noinline {
  br label %3
3:
  %.0 = phi i64 [ %1, %2 ], [ %4, %6 ]
  %4 = add i64 %.0, -1
  %5 = icmp ne i64 %.0, 0
  br i1 %5, label %6, label %8
6:
  %7 = call ptr @pushHold(ptr %0)
  br label %3
8:
  ret void
}
define void @leave(ptr %0, i64 %1) noinline {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 2
  %4 = load i64, ptr %3, align 8
  %5 = trunc i64 %1 to i32
  %6 = zext i32 %5 to i64
  %7 = icmp ugt i64 %4, %6
  br i1 %7, label %8, label %9
8:
  store i64 %6, ptr %3, align 8
  br label %9
9:
  br label %10
10:
  %11 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 5
  %12 = load i64, ptr %11, align 8
  %13 = lshr i64 %1, 32
  %14 = icmp ugt i64 %12, %13
  br i1 %14, label %15, label %48
15:
  %16 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %17 = load ptr, ptr %16, align 8
  %18 = sub i64 %12, 1
  %19 = getelementptr inbounds nuw %struct.Hold, ptr %17, i64 %18
  %20 = load i32, ptr %19, align 8
  %21 = icmp eq i32 %20, 1
  br i1 %21, label %22, label %25
22:
  %23 = getelementptr inbounds nuw %struct.Hold, ptr %19, i32 0, i32 1
  %24 = load i64, ptr %23, align 8
  call void @endDerivation(ptr %0, i64 %24)
  br label %25
25:
  %26 = load i32, ptr %19, align 8
  %27 = icmp eq i32 %26, 3
  br i1 %27, label %28, label %32
28:
  %29 = getelementptr inbounds nuw %struct.Hold, ptr %19, i32 0, i32 5
  %30 = load i64, ptr %29, align 8
  %31 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 12
  store i64 %30, ptr %31, align 8
  br label %32
32:
  %33 = load i32, ptr %19, align 8
  %34 = icmp eq i32 %33, 2
  %35 = zext i1 %34 to i32
  %36 = sext i32 %35 to i64
  %37 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 14
  %38 = load i64, ptr %37, align 8
  %39 = sub i64 %38, %36
  store i64 %39, ptr %37, align 8
  %40 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 13
  %41 = load i64, ptr %40, align 8
  %42 = load i64, ptr %11, align 8
  %43 = icmp eq i64 %41, %42
  br i1 %43, label %44, label %45
44:
  store i64 0, ptr %40, align 8
  br label %45
45:
  %46 = load i64, ptr %11, align 8
  %47 = add i64 %46, -1
  store i64 %47, ptr %11, align 8
  br label %10
48:
  %49 = icmp eq i64 %1, 0
  br i1 %49, label %50, label %55
50:
  %51 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 18
  %52 = load i64, ptr %51, align 8
  %53 = icmp ugt i64 %52, 33554432
  br i1 %53, label %54, label %55
54:
  call void @releaseShadows(ptr %0)
  br label %55
55:
  ret void
}
define void @startZone(ptr %0, i64 %1) noinline {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %4 = load ptr, ptr %3, align 8
  %5 = lshr i64 %1, 32
  %6 = getelementptr inbounds nuw %struct.Hold, ptr %4, i64 %5
  %7 = load i32, ptr %6, align 8
  %8 = icmp ne i32 %7, 2
  %9 = zext i1 %8 to i32
  %10 = sext i32 %9 to i64
  %11 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 14
  %12 = load i64, ptr %11, align 8
  %13 = add i64 %12, %10
  store i64 %13, ptr %11, align 8
  store i32 2, ptr %6, align 8
  %14 = load i64, ptr %0, align 8
  %15 = add i64 %14, 1048576
  store i64 %15, ptr %0, align 8
  %16 = icmp eq i64 %15, 0
  br i1 %16, label %17, label %tick.82.exit
17:
  call void @giveUp(ptr @.str.83)
  unreachable
tick.82.exit:
  %18 = getelementptr inbounds nuw %struct.Hold, ptr %6, i32 0, i32 2
  store i64 %15, ptr %18, align 8
  ret void
}
define void @watchInvariants(ptr %0, i64 %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 13
  %4 = load i64, ptr %3, align 8
  %5 = icmp ne i64 %4, 0
  br i1 %5, label %9, label %6
6:
  call void @startZone(ptr %0, i64 %1)
  %7 = lshr i64 %1, 32
  %8 = add i64 %7, 1
  store i64 %8, ptr %3, align 8
  br label %9
9:
  ret void
}
define void @takeRole(ptr %0, i64 %1, i64 %2, ptr %3) noinline {
  %5 = call ptr @pushHold(ptr %0)
  store i32 3, ptr %5, align 8
  %6 = lshr i64 %1, 32
  %7 = getelementptr inbounds nuw %struct.Hold, ptr %5, i32 0, i32 1
  store i64 %6, ptr %7, align 8
  %8 = getelementptr inbounds nuw %struct.Hold, ptr %5, i32 0, i32 4
  store i64 %2, ptr %8, align 8
  %9 = getelementptr inbounds nuw %struct.Hold, ptr %5, i32 0, i32 6
  store ptr %3, ptr %9, align 8
  %10 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 12
  %11 = load i64, ptr %10, align 8
  %12 = getelementptr inbounds nuw %struct.Hold, ptr %5, i32 0, i32 5
  store i64 %11, ptr %12, align 8
  %13 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 5
  %14 = load i64, ptr %13, align 8
  store i64 %14, ptr %10, align 8
  ret void
}
define void @takeInvariantRole(ptr %0, ptr %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 13
  %4 = load i64, ptr %3, align 8
  %5 = sub i64 %4, 1
  %6 = shl i64 %5, 32
  call void @takeRole(ptr %0, i64 %6, i64 1, ptr %1)
  ret void
}
define void @checkZones(ptr %0, ptr %1) {
  %3 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 12
  %4 = load i64, ptr %3, align 8
  br label %5
5:
  %.0 = phi i64 [ %4, %2 ], [ %31, %29 ]
  %6 = icmp ne i64 %.0, 0
  br i1 %6, label %7, label %32
7:
  %8 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %9 = load ptr, ptr %8, align 8
  %10 = sub i64 %.0, 1
  %11 = getelementptr inbounds nuw %struct.Hold, ptr %9, i64 %10
  %12 = getelementptr inbounds nuw %struct.Hold, ptr %11, i32 0, i32 1
  %13 = load i64, ptr %12, align 8
  %14 = getelementptr inbounds nuw %struct.Hold, ptr %9, i64 %13
  %15 = getelementptr inbounds nuw %struct.Hold, ptr %11, i32 0, i32 4
  %16 = load i64, ptr %15, align 8
  %17 = icmp uge i64 %16, 2
  br i1 %17, label %18, label %26
18:
  %19 = getelementptr inbounds nuw %struct.Hold, ptr %14, i32 0, i32 3
  %20 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 1
  %21 = load ptr, ptr %20, align 8
  %22 = sub i64 %16, 2
  %23 = trunc i64 %22 to i32
  %24 = zext i32 %23 to i64
  %25 = getelementptr inbounds nuw %struct.Loop, ptr %21, i64 %24
  call void @checkGrouped(ptr %0, ptr %1, ptr %19, ptr %25)
  br label %29
26:
  %27 = getelementptr inbounds nuw %struct.Hold, ptr %11, i32 0, i32 6
  %28 = load ptr, ptr %27, align 8
  call void @checkPart(ptr %0, ptr %1, ptr %14, i64 %16, ptr %28)
  br label %29
29:
  %30 = getelementptr inbounds nuw %struct.Hold, ptr %11, i32 0, i32 5
  %31 = load i64, ptr %30, align 8
  br label %5
32:
  %33 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 13
  %34 = load i64, ptr %33, align 8
  %35 = icmp ne i64 %34, 0
  br i1 %35, label %36, label %46
36:
  %37 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 2
  %38 = load i64, ptr %37, align 8
  %39 = and i64 %38, 1
  %40 = icmp ne i64 %39, 0
  br i1 %40, label %41, label %46
41:
  %42 = getelementptr inbounds nuw %struct.Thread, ptr %0, i32 0, i32 4
  %43 = load ptr, ptr %42, align 8
  %44 = sub i64 %34, 1
  %45 = getelementptr inbounds nuw %struct.Hold, ptr %43, i64 %44
  call void @checkPart(ptr %0, ptr %1, ptr %45, i64 0, ptr null)
  br label %46
46:
  ret void
}
define internal void @checkPart(ptr %0, ptr %1, ptr %2, i64 %3, ptr %4) noinline {
  %6 = getelementptr inbounds nuw %struct.Hold, ptr %2, i32 0, i32 2
  %7 = load i64, ptr %6, align 8
  %8 = getelementptr inbounds nuw %struct.Hold, ptr %2, i32 0, i32 3
  %9 = load i64, ptr %1, align 8
  %10 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 1
  %11 = load i64, ptr %10, align 8
  %12 = add i64 %9, %11
  br label %13
13:
  %.0 = phi i64 [ %9, %5 ], [ %.1, %19 ]
  %14 = icmp ult i64 %.0, %12
  br i1 %14, label %clipToPage.88.exit, label %forEachCell.87.exit
clipToPage.88.exit:
  %15 = or i64 %.0, 1023
  %16 = add i64 %15, 1
  %17 = icmp ult i64 %16, %12
  %. = select i1 %17, i64 %16, i64 %12
  %18 = call ptr @getPage(ptr %0, ptr %8, i64 %.0, i64 %.)
  br label %19
19:
  %.1 = phi i64 [ %.0, %clipToPage.88.exit ], [ %88, %visitCell.86.exit ]
  %20 = icmp ult i64 %.1, %.
  br i1 %20, label %21, label %13
21:
  %22 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 2
  %23 = load i64, ptr %22, align 8
  %24 = and i64 %23, 1
  %25 = xor i64 %24, 1
  br label %26
26:
  %.0.i = phi i64 [ %25, %21 ], [ %65, %64 ]
  %27 = icmp ule i64 %.0.i, 1
  br i1 %27, label %28, label %66
28:
  %29 = xor i64 %3, 1
  %30 = mul i64 2, %29
  %31 = add i64 %30, %.0.i
  %32 = getelementptr inbounds nuw %struct.Page, ptr %18, i32 0, i32 2
  %33 = getelementptr inbounds nuw [4 x ptr], ptr %32, i64 0, i64 %31
  %34 = load ptr, ptr %33, align 8
  %35 = icmp ne ptr %34, null
  br i1 %35, label %36, label %findCell.89.exit.i
36:
  %37 = and i64 %.1, 1023
  %38 = getelementptr inbounds nuw %struct.Page, ptr %18, i32 0, i32 1
  %39 = load i64, ptr %38, align 8
  %40 = lshr i64 %37, %39
  %41 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %34, i64 %40
  br label %findCell.89.exit.i
findCell.89.exit.i:
  %42 = phi ptr [ %41, %36 ], [ null, %28 ]
  %43 = icmp ne ptr %42, null
  br i1 %43, label %44, label %64
44:
  %45 = load i64, ptr %42, align 8
  %46 = icmp ult i64 %45, %7
  br i1 %46, label %64, label %47
47:
  %48 = icmp ne ptr %4, null
  br i1 %48, label %52, label %49
49:
  %50 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %42, i32 0, i32 1
  %51 = load ptr, ptr %50, align 8
  br label %52
52:
  %53 = phi ptr [ %51, %49 ], [ %4, %47 ]
  %54 = load i8, ptr %53, align 1
  %55 = trunc i8 %54 to i1
  br i1 %55, label %64, label %56
56:
  br i1 %48, label %57, label %60
57:
  %58 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %42, i32 0, i32 1
  %59 = load ptr, ptr %58, align 8
  br label %62
60:
  %61 = getelementptr inbounds nuw %struct.Fact, ptr %53, i32 0, i32 1
  br label %62
62:
  %63 = phi ptr [ %59, %57 ], [ %61, %60 ]
  call void @reportOverlap(ptr %53, ptr %63, i64 %.0.i, ptr %1, i64 %.1)
  br label %64
64:
  %65 = add i64 %.0.i, 1
  br label %26
66:
  %67 = mul i64 2, %3
  %68 = add i64 %67, %24
  %69 = getelementptr inbounds nuw %struct.Page, ptr %18, i32 0, i32 2
  %70 = getelementptr inbounds nuw [4 x ptr], ptr %69, i64 0, i64 %68
  %71 = load ptr, ptr %70, align 8
  %72 = icmp ne ptr %71, null
  br i1 %72, label %getCell.90.exit.i, label %73
73:
  call void @addPlane(ptr %0, ptr %18, i64 %68)
  br label %getCell.90.exit.i
getCell.90.exit.i:
  %74 = load ptr, ptr %70, align 8
  %75 = and i64 %.1, 1023
  %76 = getelementptr inbounds nuw %struct.Page, ptr %18, i32 0, i32 1
  %77 = load i64, ptr %76, align 8
  %78 = lshr i64 %75, %77
  %79 = getelementptr inbounds nuw %struct.UnrankedMemRef, ptr %74, i64 %78
  %80 = load i64, ptr %0, align 8
  %81 = icmp ne ptr %4, null
  br i1 %81, label %visitCell.86.exit, label %82
82:
  %83 = getelementptr inbounds nuw %struct.Access, ptr %1, i32 0, i32 4
  %84 = load ptr, ptr %83, align 8
  br label %visitCell.86.exit
visitCell.86.exit:
  %85 = phi ptr [ %84, %82 ], [ %4, %getCell.90.exit.i ]
  store i64 %80, ptr %79, align 8
  %.sroa.2.0..sroa_idx.i = getelementptr inbounds i8, ptr %79, i64 8
  store ptr %85, ptr %.sroa.2.0..sroa_idx.i, align 8
  %86 = load i64, ptr %76, align 8
  %87 = shl i64 1, %86
  %88 = add i64 %.1, %87
  br label %19
forEachCell.87.exit:
  ret void
}
define internal void @reportOverlap(ptr %0, ptr %1, i64 %2, ptr %3, i64 %4) noinline {
  %6 = alloca [160 x i8], align 16
  %7 = alloca [160 x i8], align 16
  switch i64 %2, label %8 [
    i64 0, label %describeMode.93.exit1
    i64 1, label %9
    i64 2, label %switch.edge
  ]
switch.edge:
  br label %describeMode.93.exit1
8:
  br label %describeMode.93.exit1
9:
  br label %describeMode.93.exit1
describeMode.93.exit1:
  %10 = phi ptr [ @.str.2.97, %5 ], [ @.str.5.95, %8 ], [ @.str.4.94, %switch.edge ], [ @.str.3.96, %9 ]
  %11 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %6, i64 160, ptr @.str.1.92, ptr %10, i64 %4)
  %12 = getelementptr inbounds nuw %struct.Access, ptr %3, i32 0, i32 2
  %13 = load i64, ptr %12, align 8
  switch i64 %13, label %14 [
    i64 0, label %describeMode.93.exit
    i64 1, label %15
    i64 2, label %switch.edge15
  ]
switch.edge15:
  br label %describeMode.93.exit
14:
  br label %describeMode.93.exit
15:
  br label %describeMode.93.exit
describeMode.93.exit:
  %16 = phi ptr [ @.str.2.97, %describeMode.93.exit1 ], [ @.str.5.95, %14 ], [ @.str.4.94, %switch.edge15 ], [ @.str.3.96, %15 ]
  %17 = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %7, i64 160, ptr @.str.1.92, ptr %16, i64 %4)
  %18 = getelementptr inbounds nuw %struct.Access, ptr %3, i32 0, i32 4
  %19 = load ptr, ptr %18, align 8
  call void @report(ptr %0, ptr %1, ptr %6, ptr %19, ptr %7)
  ret void
}
