<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="japanese">
<lexelt item="chikaku">
<instance id="chikaku.tr000">
<answer instance="chikaku.tr000" senseid="1-1 1-2 1-3"/>
<context>
事故があった交差点の<head>近く</head>には小学校があり、保護者らが信号機の設置を求めていた。
</context>
</instance>
<instance id="chikaku.tr001">
<answer instance="chikaku.tr001" senseid="1-9 1-10 1-11"/>
<context>
引っ越しの見積もりを頼んだら、二十万円<head>近く</head>かかると言われた。
</context>
</instance>
<instance id="chikaku.tr002">
<answer instance="chikaku.tr002" senseid="1-3 1-4 1-5"/>
<context>
雨が強くなってきたので、<head>近く</head>の喫茶店に駆け込んだ。
</context>
</instance>
<instance id="chikaku.tr003">
<answer instance="chikaku.tr003" senseid="1-6 1-7 1-8"/>
<context>
県は<head>近く</head>、専門家による検証委員会を設ける方針だ。
</context>
</instance>
<instance id="chikaku.tr004">
<answer instance="chikaku.tr004" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
すみません、この<head>近く</head>に郵便局はありますか。
</context>
</instance>
<instance id="chikaku.tr005">
<answer instance="chikaku.tr005" senseid="1-9 1-10"/>
<context>
ゆうべは明け方<head>近く</head>まで原稿を直していた。
</context>
</instance>
<instance id="chikaku.tr006">
<answer instance="chikaku.tr006" senseid="1-3 1-4 1-5"/>
<context>
火は約二時間後に消し止められ、<head>近く</head>の住宅への延焼はなかった。
</context>
</instance>
<instance id="chikaku.tr007">
<answer instance="chikaku.tr007" senseid="1-1 1-3"/>
<context>
本製品をストーブなど熱源の<head>近く</head>に置かないでください。
</context>
</instance>
<instance id="chikaku.tr008">
<answer instance="chikaku.tr008" senseid="1-9 1-10 1-11"/>
<context>
祖父はこの町で五十年<head>近く</head>時計店を営んできた。
</context>
</instance>
<instance id="chikaku.tr009">
<answer instance="chikaku.tr009" senseid="1-6 1-7 1-8"/>
<context>
両社は<head>近く</head>合併に向けた協議を始める。
</context>
</instance>
<instance id="chikaku.tr010">
<answer instance="chikaku.tr010" senseid="1-3 1-4 1-5"/>
<context>
<head>近く</head>に頼れる親戚がいないので、子どもが熱を出すと本当に困る。
</context>
</instance>
<instance id="chikaku.tr011">
<answer instance="chikaku.tr011" senseid="1-1 1-2"/>
<context>
駅の<head>近く</head>で安い駐輪場を探しているんだけど、知らない？
</context>
</instance>
<instance id="chikaku.tr012">
<answer instance="chikaku.tr012" senseid="1-9 1-10 1-11"/>
<context>
回答者の四割<head>近く</head>が、朝食をとらない日があると答えた。
</context>
</instance>
<instance id="chikaku.tr013">
<answer instance="chikaku.tr013" senseid="1-4 1-5"/>
<context>
どこか<head>近く</head>で雷が落ちたらしく、窓がびりびりと震えた。
</context>
</instance>
<instance id="chikaku.tr014">
<answer instance="chikaku.tr014" senseid="1-6 1-7"/>
<context>
警察は容疑が固まったとして、<head>近く</head>男を書類送検する。
</context>
</instance>
<instance id="chikaku.tr015">
<answer instance="chikaku.tr015" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
<head>近く</head>に住む七十代の女性が煙に気づいて通報した。
</context>
</instance>
<instance id="chikaku.tr016">
<answer instance="chikaku.tr016" senseid="1-9 1-10"/>
<context>
初日の会場には三千人<head>近く</head>のファンが詰めかけた。
</context>
</instance>
<instance id="chikaku.tr017">
<answer instance="chikaku.tr017" senseid="1-1 1-2 1-3"/>
<context>
山頂の<head>近く</head>にはまだ雪が残っていた。
</context>
</instance>
<instance id="chikaku.tr018">
<answer instance="chikaku.tr018" senseid="1-3 1-4 1-5"/>
<context>
体調が悪くなったときは、お<head>近く</head>の係員までお申し出ください。
</context>
</instance>
<instance id="chikaku.tr019">
<answer instance="chikaku.tr019" senseid="1-6 1-8"/>
<context>
姉が<head>近く</head>結婚することになり、家の中がなんとなく落ち着かない。
</context>
</instance>
<instance id="chikaku.tr020">
<answer instance="chikaku.tr020" senseid="1-9 1-10 1-11"/>
<context>
燃料費は二年前の二倍<head>近く</head>に膨らんでいる。
</context>
</instance>
<instance id="chikaku.tr021">
<answer instance="chikaku.tr021" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
昼休みは<head>近く</head>の公園で弁当を食べることが多い。
</context>
</instance>
<instance id="chikaku.tr022">
<answer instance="chikaku.tr022" senseid="1-6 1-7 1-8"/>
<context>
改訂版のマニュアルは<head>近く</head>公開する予定です。
</context>
</instance>
<instance id="chikaku.tr023">
<answer instance="chikaku.tr023" senseid="1-1 1-2"/>
<context>
実家の<head>近く</head>に大きなスーパーができて、母は喜んでいる。
</context>
</instance>
<instance id="chikaku.tr024">
<answer instance="chikaku.tr024" senseid="1-9 1-10"/>
<context>
電車が止まり、乗客は車内に二時間<head>近く</head>閉じ込められた。
</context>
</instance>
<instance id="chikaku.tr025">
<answer instance="chikaku.tr025" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
<head>近く</head>まで来たから、ちょっと顔を見に寄ったよ。
</context>
</instance>
<instance id="chikaku.tr026">
<answer instance="chikaku.tr026" senseid="1-6 1-7 1-8"/>
<context>
政府は<head>近く</head>新たな節電対策をまとめる見通しだ。
</context>
</instance>
<instance id="chikaku.tr027">
<answer instance="chikaku.tr027" senseid="1-3 1-4 1-5"/>
<context>
けがをした二人は<head>近く</head>の病院に運ばれたが、命に別条はないという。
</context>
</instance>
<instance id="chikaku.tr028">
<answer instance="chikaku.tr028" senseid="1-9 1-10 1-11"/>
<context>
釣り上げたブリは十キロ<head>近く</head>あった。
</context>
</instance>
<instance id="chikaku.tr029">
<answer instance="chikaku.tr029" senseid="1-1 1-2 1-3"/>
<context>
河口の<head>近く</head>では、冬になると数百羽のカモが羽を休める。
</context>
</instance>
<instance id="chikaku.tr030">
<answer instance="chikaku.tr030" senseid="1-6 1-7"/>
<context>
修理に必要な部品は<head>近く</head>入荷しますので、もう少々お待ちください。
</context>
</instance>
<instance id="chikaku.tr031">
<answer instance="chikaku.tr031" senseid="1-4 1-5"/>
<context>
困ったとき、いつも<head>近く</head>にいてくれたのは弟だった。
</context>
</instance>
<instance id="chikaku.tr032">
<answer instance="chikaku.tr032" senseid="1-9 1-10"/>
<context>
目が覚めたらもう正午<head>近く</head>だった。
</context>
</instance>
<instance id="chikaku.tr033">
<answer instance="chikaku.tr033" senseid="1-3 1-4 1-5"/>
<context>
この遺跡の出土品は、<head>近く</head>にある資料館で見ることができる。
</context>
</instance>
<instance id="chikaku.tr034">
<answer instance="chikaku.tr034" senseid="1-6 1-7 1-8"/>
<context>
調査団が<head>近く</head>現地を訪れ、被害の状況を確認する。
</context>
</instance>
<instance id="chikaku.tr035">
<answer instance="chikaku.tr035" senseid="1-9 1-10 1-11"/>
<context>
社員の半数<head>近く</head>が週に一度は在宅で働いている。
</context>
</instance>
<instance id="chikaku.tr036">
<answer instance="chikaku.tr036" senseid="1-1 1-3"/>
<context>
トンネルの出口<head>近く</head>でトラックが横転した。
</context>
</instance>
<instance id="chikaku.tr037">
<answer instance="chikaku.tr037" senseid="1-1 1-2 1-3 1-4 1-5"/>
<context>
夕飯は<head>近く</head>の店で軽く済ませようか。
</context>
</instance>
<instance id="chikaku.tr038">
<answer instance="chikaku.tr038" senseid="1-9 1-10 1-11"/>
<context>
峠を越えるには、二十キロ<head>近く</head>の山道を歩かなければならない。
</context>
</instance>
<instance id="chikaku.tr039">
<answer instance="chikaku.tr039" senseid="1-6 1-8"/>
<context>
長く空き家だった隣の家も、<head>近く</head>取り壊されるそうだ。
</context>
</instance>
</lexelt>
<lexelt item="koe">
<instance id="koe.tr000">
<answer instance="koe.tr000" senseid="2-1 2-2"/>
<context>
赤ちゃんが寝ているから、もう少し小さな<head>声</head>で話して。
</context>
</instance>
<instance id="koe.tr001">
<answer instance="koe.tr001" senseid="2-7 2-8"/>
<context>
住民の間では、バス路線の存続を求める<head>声</head>が高まっている。
</context>
</instance>
<instance id="koe.tr002">
<answer instance="koe.tr002" senseid="2-9 2-10"/>
<context>
改札を出たところで、昔の同級生に<head>声</head>をかけられた。
</context>
</instance>
<instance id="koe.tr003">
<answer instance="koe.tr003" senseid="2-1 2-2"/>
<context>
電話の向こうの母の<head>声</head>は、思ったより元気そうだった。
</context>
</instance>
<instance id="koe.tr004">
<answer instance="koe.tr004" senseid="2-5 2-6"/>
<context>
お客様の<head>声</head>をもとに、ふたを開けやすい形に改めました。
</context>
</instance>
<instance id="koe.tr005">
<answer instance="koe.tr005" senseid="2-1 2-2"/>
<context>
風邪をこじらせて、三日間まったく<head>声</head>が出なかった。
</context>
</instance>
<instance id="koe.tr006">
<answer instance="koe.tr006" senseid="2-3"/>
<context>
夜が更けるにつれて、庭の虫の<head>声</head>がにぎやかになった。
</context>
</instance>
<instance id="koe.tr007">
<answer instance="koe.tr007" senseid="2-1 2-2 2-5 2-6"/>
<context>
政治家はもっと若者の<head>声</head>に耳を傾けるべきだ。
</context>
</instance>
<instance id="koe.tr008">
<answer instance="koe.tr008" senseid="2-1 2-2"/>
<context>
廊下から子どもたちのはしゃぐ<head>声</head>が聞こえてくる。
</context>
</instance>
<instance id="koe.tr009">
<answer instance="koe.tr009" senseid="2-11"/>
<context>
送別会をやるなら、営業部の人たちにも<head>声</head>をかけておくよ。
</context>
</instance>
<instance id="koe.tr010">
<answer instance="koe.tr010" senseid="2-7"/>
<context>
党内からも大臣の辞任を促す<head>声</head>が出始めた。
</context>
</instance>
<instance id="koe.tr011">
<answer instance="koe.tr011" senseid="2-1 2-2"/>
<context>
彼女はよく通る<head>声</head>で受賞者の名前を読み上げた。
</context>
</instance>
<instance id="koe.tr012">
<answer instance="koe.tr012" senseid="2-12"/>
<context>
被害を受けた人が安心して<head>声</head>を上げられる職場にしたい。
</context>
</instance>
<instance id="koe.tr013">
<answer instance="koe.tr013" senseid="2-5 2-6"/>
<context>
新しい制服については、生徒からさまざまな<head>声</head>が寄せられた。
</context>
</instance>
<instance id="koe.tr014">
<answer instance="koe.tr014" senseid="2-1 2-2"/>
<context>
録音した自分の<head>声</head>を聞くと、別人のようで恥ずかしい。
</context>
</instance>
<instance id="koe.tr015">
<answer instance="koe.tr015" senseid="2-9"/>
<context>
道に迷っている様子の旅行者がいたので、思い切って<head>声</head>をかけてみた。
</context>
</instance>
<instance id="koe.tr016">
<answer instance="koe.tr016" senseid="2-1 2-2"/>
<context>
弔辞を読む兄の<head>声</head>が、途中で震えた。
</context>
</instance>
<instance id="koe.tr017">
<answer instance="koe.tr017" senseid="2-4"/>
<context>
夕暮れの港にカモメの<head>声</head>が響いていた。
</context>
</instance>
<instance id="koe.tr018">
<answer instance="koe.tr018" senseid="2-7 2-8"/>
<context>
保護者からは、第三者による調査を求める<head>声</head>が相次いだ。
</context>
</instance>
<instance id="koe.tr019">
<answer instance="koe.tr019" senseid="2-1 2-2"/>
<context>
マイクに口を近づけすぎると、<head>声</head>が割れることがあります。
</context>
</instance>
<instance id="koe.tr020">
<answer instance="koe.tr020" senseid="2-5 2-6"/>
<context>
効果は限定的だとする専門家の<head>声</head>もある。
</context>
</instance>
<instance id="koe.tr021">
<answer instance="koe.tr021" senseid="2-1 2-2"/>
<context>
「誰かいませんか」と大きな<head>声</head>で叫んだが、返事はなかった。
</context>
</instance>
<instance id="koe.tr022">
<answer instance="koe.tr022" senseid="2-9 2-10"/>
<context>
沿道の人たちが、走者一人ひとりに<head>声</head>をかけていた。
</context>
</instance>
<instance id="koe.tr023">
<answer instance="koe.tr023" senseid="2-1 2-2 2-5 2-6"/>
<context>
被災地の<head>声</head>を国に届けるのが私たちの役目です。
</context>
</instance>
<instance id="koe.tr024">
<answer instance="koe.tr024" senseid="2-1 2-2"/>
<context>
あの俳優は顔よりも<head>声</head>が好きだ。
</context>
</instance>
<instance id="koe.tr025">
<answer instance="koe.tr025" senseid="2-3 2-4"/>
<context>
今朝、この春初めてウグイスの<head>声</head>を聞いた。
</context>
</instance>
<instance id="koe.tr026">
<answer instance="koe.tr026" senseid="2-7 2-8"/>
<context>
深夜の騒音に対し、規制の強化を訴える<head>声</head>は根強い。
</context>
</instance>
<instance id="koe.tr027">
<answer instance="koe.tr027" senseid="2-1 2-2"/>
<context>
父は急に<head>声</head>を落として、実は相談があると言った。
</context>
</instance>
<instance id="koe.tr028">
<answer instance="koe.tr028" senseid="2-11"/>
<context>
人数が足りないので、近所の友人に<head>声</head>をかけてチームを作った。
</context>
</instance>
<instance id="koe.tr029">
<answer instance="koe.tr029" senseid="2-5 2-6"/>
<context>
アンケートで集めた読者の<head>声</head>を、次号で紹介します。
</context>
</instance>
<instance id="koe.tr030">
<answer instance="koe.tr030" senseid="2-1 2-2"/>
<context>
中学二年の夏ごろから、息子の<head>声</head>が低くなってきた。
</context>
</instance>
<instance id="koe.tr031">
<answer instance="koe.tr031" senseid="UNASSIGNABLE"/>
<context>
師走の<head>声</head>を聞くと、商店街はにわかに慌ただしくなる。
</context>
</instance>
<instance id="koe.tr032">
<answer instance="koe.tr032" senseid="2-1 2-2"/>
<context>
審判の鋭い<head>声</head>が体育館に響き渡った。
</context>
</instance>
<instance id="koe.tr033">
<answer instance="koe.tr033" senseid="2-12"/>
<context>
おかしいと思ったら、一人でも<head>声</head>を上げる勇気が必要だ。
</context>
</instance>
<instance id="koe.tr034">
<answer instance="koe.tr034" senseid="2-7"/>
<context>
再発防止策の徹底を求める<head>声</head>は、海外の投資家にも広がった。
</context>
</instance>
<instance id="koe.tr035">
<answer instance="koe.tr035" senseid="2-1 2-2"/>
<context>
ごめん、電波が悪くて<head>声</head>が途切れるんだけど。
</context>
</instance>
<instance id="koe.tr036">
<answer instance="koe.tr036" senseid="2-9"/>
<context>
試着をご希望の際は、スタッフに<head>声</head>をかけてください。
</context>
</instance>
<instance id="koe.tr037">
<answer instance="koe.tr037" senseid="2-5 2-6"/>
<context>
開発の担当者は毎月店頭に立ち、消費者の<head>声</head>を直接聞いている。
</context>
</instance>
<instance id="koe.tr038">
<answer instance="koe.tr038" senseid="2-1 2-2"/>
<context>
祖母は毎晩、穏やかな<head>声</head>で昔話を語ってくれた。
</context>
</instance>
<instance id="koe.tr039">
<answer instance="koe.tr039" senseid="2-1 2-2"/>
<context>
この装置は、話す人の<head>声</head>の特徴から本人かどうかを判定する。
</context>
</instance>
</lexelt>
<lexelt item="te">
<instance id="te.tr000">
<answer instance="te.tr000" senseid="3-1 3-2"/>
<context>
外から帰ったら、まず石けんで<head>手</head>を洗いなさい。
</context>
</instance>
<instance id="te.tr001">
<answer instance="te.tr001" senseid="3-9 3-10"/>
<context>
十年探し続けた初版本を、ついに古本市で<head>手</head>に入れた。
</context>
</instance>
<instance id="te.tr002">
<answer instance="te.tr002" senseid="3-1 3-2"/>
<context>
質問のある方は<head>手</head>を挙げてください。
</context>
</instance>
<instance id="te.tr003">
<answer instance="te.tr003" senseid="3-8"/>
<context>
人口の流出を止めるには、今のうちに<head>手</head>を打つ必要がある。
</context>
</instance>
<instance id="te.tr004">
<answer instance="te.tr004" senseid="3-1 3-2"/>
<context>
老夫婦が<head>手</head>をつないで、川沿いの道を歩いていく。
</context>
</instance>
<instance id="te.tr005">
<answer instance="te.tr005" senseid="3-3 3-4"/>
<context>
収穫の時期はどうしても<head>手</head>が足りず、親戚を総動員する。
</context>
</instance>
<instance id="te.tr006">
<answer instance="te.tr006" senseid="3-5 3-6"/>
<context>
飛行機が欠航なら、夜行バスで帰るという<head>手</head>もある。
</context>
</instance>
<instance id="te.tr007">
<answer instance="te.tr007" senseid="3-1 3-2"/>
<context>
ぬれた<head>手</head>で電源プラグに触れないでください。
</context>
</instance>
<instance id="te.tr008">
<answer instance="te.tr008" senseid="3-11"/>
<context>
下の子は、上の子に比べてあまり<head>手</head>がかからなかった。
</context>
</instance>
<instance id="te.tr009">
<answer instance="te.tr009" senseid="3-10"/>
<context>
この辺りでは、新鮮な魚が安く<head>手</head>に入る。
</context>
</instance>
<instance id="te.tr010">
<answer instance="te.tr010" senseid="3-1 3-2"/>
<context>
列車が見えなくなるまで、妹はホームで<head>手</head>を振っていた。
</context>
</instance>
<instance id="te.tr011">
<answer instance="te.tr011" senseid="3-7"/>
<context>
挑戦者は一時間の長考の末、誰も予想しなかった<head>手</head>を指した。
</context>
</instance>
<instance id="te.tr012">
<answer instance="te.tr012" senseid="3-1 3-2"/>
<context>
職人の<head>手</head>は分厚く、指先は藍に染まっていた。
</context>
</instance>
<instance id="te.tr013">
<answer instance="te.tr013" senseid="3-12"/>
<context>
採算が合わないとして、同社はホテル事業から<head>手</head>を引いた。
</context>
</instance>
<instance id="te.tr014">
<answer instance="te.tr014" senseid="3-3"/>
<context>
この机を二階に運びたいんだけど、ちょっと<head>手</head>を貸してくれない？
</context>
</instance>
<instance id="te.tr015">
<answer instance="te.tr015" senseid="3-1 3-2"/>
<context>
墓前で静かに<head>手</head>を合わせ、就職の報告をした。
</context>
</instance>
<instance id="te.tr016">
<answer instance="te.tr016" senseid="3-9 3-10"/>
<context>
記者は内部の会議資料を独自に<head>手</head>に入れた。
</context>
</instance>
<instance id="te.tr017">
<answer instance="te.tr017" senseid="3-1 3-2"/>
<context>
生地がまとまったら、<head>手</head>で十分ほどこねます。
</context>
</instance>
<instance id="te.tr018">
<answer instance="te.tr018" senseid="3-5 3-6"/>
<context>
鍵が見つからない以上、窓から入るしか<head>手</head>がない。
</context>
</instance>
<instance id="te.tr019">
<answer instance="te.tr019" senseid="3-1 3-2"/>
<context>
署名しようとしたが、緊張で<head>手</head>が震えた。
</context>
</instance>
<instance id="te.tr020">
<answer instance="te.tr020" senseid="3-8"/>
<context>
苦情は何度も届いていたのに、管理会社は何の<head>手</head>も打たなかった。
</context>
</instance>
<instance id="te.tr021">
<answer instance="te.tr021" senseid="3-1 3-2"/>
<context>
薬は子どもの<head>手</head>の届かない場所に保管してください。
</context>
</instance>
<instance id="te.tr022">
<answer instance="te.tr022" senseid="3-9 3-10"/>
<context>
品薄が続き、交換用の電池がなかなか<head>手</head>に入らない。
</context>
</instance>
<instance id="te.tr023">
<answer instance="te.tr023" senseid="3-11"/>
<context>
バラは<head>手</head>がかかるぶん、咲いたときの喜びも大きい。
</context>
</instance>
<instance id="te.tr024">
<answer instance="te.tr024" senseid="3-1 3-2"/>
<context>
コーチは私の肩に<head>手</head>を置いて、よくやったと言った。
</context>
</instance>
<instance id="te.tr025">
<answer instance="te.tr025" senseid="3-7"/>
<context>
あそこで角を引いたのが悪い<head>手</head>だったね。
</context>
</instance>
<instance id="te.tr026">
<answer instance="te.tr026" senseid="3-1 3-2"/>
<context>
ポケットに<head>手</head>を入れたまま階段を下りるのは危ないよ。
</context>
</instance>
<instance id="te.tr027">
<answer instance="te.tr027" senseid="3-3 3-4"/>
<context>
介護の現場では、夜勤の<head>手</head>が慢性的に不足している。
</context>
</instance>
<instance id="te.tr028">
<answer instance="te.tr028" senseid="3-10"/>
<context>
若くして富と名声を<head>手</head>に入れた男は、晩年を孤独に過ごした。
</context>
</instance>
<instance id="te.tr029">
<answer instance="te.tr029" senseid="3-1 3-2"/>
<context>
たき火に<head>手</head>をかざすと、ようやく感覚が戻ってきた。
</context>
</instance>
<instance id="te.tr030">
<answer instance="te.tr030" senseid="3-5"/>
<context>
正面から頼んでも無理なら、何かうまい<head>手</head>を考えよう。
</context>
</instance>
<instance id="te.tr031">
<answer instance="te.tr031" senseid="3-1 3-2"/>
<context>
作業員は機械に<head>手</head>を挟まれ、指の骨を折るけがをした。
</context>
</instance>
<instance id="te.tr032">
<answer instance="te.tr032" senseid="UNASSIGNABLE"/>
<context>
申し訳ありませんが、この<head>手</head>の勧誘はすべてお断りしています。
</context>
</instance>
<instance id="te.tr033">
<answer instance="te.tr033" senseid="3-12"/>
<context>
悪いことは言わないから、その件からは<head>手</head>を引いたほうがいい。
</context>
</instance>
<instance id="te.tr034">
<answer instance="te.tr034" senseid="3-1 3-2"/>
<context>
冬になると水仕事で<head>手</head>が荒れる。
</context>
</instance>
<instance id="te.tr035">
<answer instance="te.tr035" senseid="3-3"/>
<context>
祖父は誰の<head>手</head>も借りずに、この小屋を建てた。
</context>
</instance>
<instance id="te.tr036">
<answer instance="te.tr036" senseid="3-9 3-10"/>
<context>
入館証を<head>手</head>に入れるには、事前の申請が必要です。
</context>
</instance>
<instance id="te.tr037">
<answer instance="te.tr037" senseid="3-1 3-2"/>
<context>
見知らぬ青年が、転んだ私の<head>手</head>をつかんで起こしてくれた。
</context>
</instance>
<instance id="te.tr038">
<answer instance="te.tr038" senseid="3-8"/>
<context>
感染が広がる前に先回りして<head>手</head>を打ったことが、被害を小さくした。
</context>
</instance>
<instance id="te.tr039">
<answer instance="te.tr039" senseid="3-1 3-2"/>
<context>
観客は音楽に合わせて<head>手</head>をたたき始めた。
</context>
</instance>
</lexelt>
</corpus>
